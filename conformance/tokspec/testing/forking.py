"""Serves a worker from a copy of this process, so that even a closure can crash or hang safely."""

import contextlib
import faulthandler
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from typing import Any

from tokspec_adapters.channel import AdapterError, Channel
from tokspec_adapters.workers.serve import answer_all


class ForkedChannel(Channel):
    def __init__(self, worker: Any) -> None:
        if not hasattr(os, "fork"):
            raise AdapterError("a Python callable needs fork, which this system lacks. Use cmd:COMMAND.")
        self._worker = worker
        super().__init__(())

    def _spawn(self, command: Sequence[str]) -> Any:
        return _Fork(self._worker, self._errors.fileno())


class _Fork:
    """As much of Popen as a channel uses."""

    def __init__(self, worker: Any, errors: int) -> None:
        (requests, to_child), (from_child, replies) = os.pipe(), os.pipe()
        with warnings.catch_warnings():
            # Python warns that another thread may hold a lock. That would show as a timeout.
            warnings.simplefilter("ignore", DeprecationWarning)
            self.pid = os.fork()
        for unused in (requests, replies) if self.pid else (to_child, from_child):
            os.close(unused)
        # Both sides do this, so that the group exists whichever runs first.
        with contextlib.suppress(OSError):
            os.setpgid(self.pid, self.pid)
        if not self.pid:
            _serve(worker, requests, replies, errors)
        self.stdin, self.stdout = os.fdopen(to_child, "wb"), os.fdopen(from_child, "rb")
        self._status: int | None = None

    def kill(self) -> None:
        os.kill(self.pid, signal.SIGKILL)

    def wait(self) -> int:
        if self._status is None:
            self._status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return self._status


def _serve(worker: Any, requests: int, replies: int, errors: int) -> None:
    """Never returns: the child must not run its parent's tests, handlers or clean-up."""
    try:
        faulthandler.disable()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        for output in (1, 2):
            os.dup2(errors, output)
        sys.stdout = sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace")
        answer_all(lambda: worker, os.fdopen(requests, "rb"), os.fdopen(replies, "wb"))
    finally:
        os._exit(1)
