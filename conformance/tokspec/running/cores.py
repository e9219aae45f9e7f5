"""Processes that share work among this machine's cores, and that end with the command."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

from tokspec_adapters.session import close_all_sessions
from tokspec_adapters.workers.garbage import collect_rarely


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_executor(jobs: int | None) -> Iterator[tuple[Executor, int]]:
    """The executor, and how many tasks it can work on at once."""
    cores = jobs or core_count()
    pool = ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), initializer=_set_up)
    try:
        yield pool, cores
    except BaseException:
        for child in multiprocessing.active_children():
            child.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _set_up() -> None:
    """A worker ends when the command does, however that ends."""

    def end(*_: object) -> None:
        try:
            close_all_sessions()
        finally:
            os._exit(1)

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        signal.pthread_kill(main_thread, signal.SIGTERM) if os.name == "posix" else end()

    collect_rarely()
    main_thread = threading.get_ident()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, end)
    threading.Thread(target=watch, daemon=True).start()
