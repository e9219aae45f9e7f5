"""Where chunks run: on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

from tokspec.scanning.chunk import stop_engines
from tokspec_adapters.workers.garbage import collect_rarely
from tokspec_reference.errors import TokspecError

_RETRIES = 3


@contextmanager
def local_executor(jobs: int | None) -> Iterator[tuple[Executor, int]]:
    """The executor, and how many chunks it can work on at once."""
    cores = jobs or (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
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
            stop_engines()
        finally:
            os._exit(1)  # Also if the signal came in the middle of reading a reply.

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


@contextmanager
def dask_executor(address: str, run: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ModuleNotFoundError:
        raise TokspecError("--scheduler needs Dask: pip install 'tokspec[dask]'") from None
    try:
        client = Client(address, timeout=20, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TokspecError(f"cannot reach the Dask scheduler at {address}: {error}") from None
    with client:
        try:
            yield client.get_executor(pure=False, retries=_RETRIES), max(1, sum(client.nthreads().values()))
        finally:
            if client.status == "running":
                client.run(stop_engines, run, on_error="ignore")
