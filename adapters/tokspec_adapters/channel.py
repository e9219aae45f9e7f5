"""A child process that answers a line with a line, and that is never left behind."""

import atexit
import contextlib
import os
import signal
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Sequence
from typing import IO, Any

from tokspec_reference.errors import TokspecError

MAX_REPLY_BYTES = 256_000_000


class AdapterError(TokspecError):
    """The adapter is broken or cannot start. This says nothing about the engine's ids."""


class Stopped(Exception):
    """The child gave no reply. `status` is None if it ran out of time."""

    def __init__(self, status: int | None, message: str) -> None:
        super().__init__(message)
        self.status = status


class Channel:
    def __init__(self, command: Sequence[str]) -> None:
        self._errors: IO[bytes] = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = self._spawn(command)
        atexit.register(self.close)

    def _spawn(self, command: Sequence[str]) -> Any:
        """Anything with Popen's `stdin`, `stdout`, `pid`, `kill` and `wait`."""
        pipe = subprocess.PIPE
        try:
            return subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=self._errors, start_new_session=True
            )
        except OSError as error:
            self._errors.close()
            raise AdapterError(f"cannot start {command[0]}: {error.strerror}") from None

    def exchange(self, request: bytes, seconds: float) -> bytes:
        with self._killed_after(seconds) as late:
            with contextlib.suppress(OSError):  # The reply, or its absence, says what happened.
                self._process.stdin.write(request + b"\n")
                self._process.stdin.flush()
            reply: bytes = self._process.stdout.readline(MAX_REPLY_BYTES)
            if len(reply) >= MAX_REPLY_BYTES:
                raise AdapterError(f"its reply is longer than {MAX_REPLY_BYTES:,} bytes")
            if reply.endswith(b"\n") and not late.is_set():
                return reply
            status = self._process.wait()
        if late.is_set():
            raise Stopped(None, f"no answer in {seconds:g} s")
        raise Stopped(status, ": ".join(filter(None, [_ending(status), self._last_error_line()])))

    def finish(self, seconds: float) -> bytes:
        """Ends its input, and gives whatever it still prints."""
        with self._killed_after(seconds):
            with contextlib.suppress(OSError):
                self._process.stdin.close()
            return bytes(self._process.stdout.read(MAX_REPLY_BYTES))

    @contextlib.contextmanager
    def _killed_after(self, seconds: float) -> Iterator[threading.Event]:
        late = threading.Event()

        def give_up() -> None:
            late.set()
            self.kill()

        watchdog = threading.Timer(seconds, give_up)
        watchdog.daemon = True
        watchdog.start()
        try:
            yield late
        finally:
            watchdog.cancel()

    def kill(self) -> None:
        kill_group(self._process)

    def close(self) -> None:
        atexit.unregister(self.close)
        self.kill()
        self._process.wait()
        for file in (self._process.stdin, self._process.stdout, self._errors):
            # RuntimeError is for a signal handler that has cut into a read or a write.
            with contextlib.suppress(OSError, RuntimeError):
                file.close()

    def _last_error_line(self) -> str:
        self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - 4000))
        lines = [
            line.strip() for line in self._errors.read().decode(errors="replace").splitlines() if line.strip()
        ]
        telling = [
            line for line in lines if any(word in line.lower() for word in ("error", "panic", "too long"))
        ]
        return (telling or lines or [""])[-1][:300]


def kill_group(process: Any) -> None:
    """A shell or a wrapper may have children of its own, so the whole group goes."""
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL) if hasattr(os, "killpg") else process.kill()


def _ending(status: int) -> str:
    return (
        f"killed by signal {-status} ({signal.strsignal(-status)})" if status < 0 else f"exit status {status}"
    )
