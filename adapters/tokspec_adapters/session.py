"""One engine loaded with one spec. A crash or a hang becomes the answer for the text that caused it."""

import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any, Self

from tokspec_adapters import protocol
from tokspec_adapters.adapter import Job, Loading, built_in_adapters
from tokspec_adapters.batching import LONG_LINE, SHORT_LINE, Batcher
from tokspec_adapters.channel import AdapterError, Channel, Stopped
from tokspec_adapters.engine import Engine
from tokspec_adapters.protocol import Answer, Failure, Op
from tokspec_adapters.source import Source

DEFAULT_TIMEOUT = 10.0
START_TIMEOUT = 120.0
FINISH_TIMEOUT = 2.0
MAX_SECONDS_LOST = 60.0
MAX_UNREPEATABLE = 3

_open_sessions: set["Session"] = set()


def close_all_sessions() -> None:
    """For a process that is about to end without unwinding."""
    for session in list(_open_sessions):
        session.close()


class Session:
    def __init__(self, engine: Engine, source: Source, timeout: float = DEFAULT_TIMEOUT) -> None:
        self.engine, self.source, self.timeout = engine, source, timeout
        self.name, self.version = engine.label, ""
        self.ops: list[str] = []
        self.modes = ["plain"]
        self.loading: Loading | None = None
        self._channel: Channel | None = None
        self._scratch = tempfile.TemporaryDirectory(prefix="tokspec-")
        self._fatal_characters: set[str] = set()
        self._seconds_lost = 0.0
        self._unrepeatable = 0
        self._batcher = Batcher(LONG_LINE if engine.adapter else SHORT_LINE, timeout / 4)
        self._longest_read, self._shortest_unread = inf if engine.adapter else SHORT_LINE, inf

    def __enter__(self) -> Self:
        _open_sessions.add(self)
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        try:
            # Built-in workers keep their output to themselves.
            if not error_type and self._channel and self.engine.adapter not in built_in_adapters().values():
                protocol.check_nothing_left(self._channel.finish(FINISH_TIMEOUT))
        finally:
            self.close()

    def close(self) -> None:
        self._stop()
        self._scratch.cleanup()
        _open_sessions.discard(self)

    @property
    def given(self) -> str:
        return self.loading.given if self.loading else "the tokenizer that it holds"

    def ask(
        self, op: Op, mode: str, inputs: list[Any], progress: Callable[[int], None] | None = None
    ) -> list[Answer]:
        """An answer for each text, or for each list of ids."""
        answers: list[Answer] = []
        for batch, line in self._batcher.batches(op, mode, inputs):
            # A text asked by itself is always run, since shrinking a crash depends on that.
            answers += (self._ask_batch if len(inputs) == 1 else self._ask_unless_fatal)(
                op, mode, batch, line
            )
            if progress:
                progress(len(batch))
        return answers

    def _start(self) -> Channel:
        self._channel = channel = self.engine.start()
        hello = {"op": "hello", "protocol": protocol.VERSION, "spec": self.source.spec.name}
        reply = self._set_up(channel, hello, "start")
        protocol.check_hello(reply)
        self._take_note(reply)
        if "load" in self.ops:
            job = Job(self.source, Path(self._scratch.name), self.engine.file, self.engine.offline)
            loading = self.loading = self.loading or self.engine.prepare(job)
            request = {"op": "load", "files": loading.files, "options": loading.options}
            self._take_note(self._set_up(channel, request, f"load {loading.given}"))
        return channel

    def _set_up(self, channel: Channel, message: dict[str, Any], doing: str) -> dict[str, Any]:
        try:
            reply = protocol.parse_reply(channel.exchange(protocol.line(message), self._start_timeout))
        except Stopped as stop:
            raise AdapterError(f"it did not answer {message['op']}: {stop}.{_hint(stop)}") from None
        if reply.get("missing") and self.engine.adapter:
            raise self.engine.missing()
        protocol.raise_if_refused(reply, doing)
        return reply

    @property
    def _start_timeout(self) -> float:
        return max(self.timeout, START_TIMEOUT) if self.engine.adapter else max(3 * self.timeout, 10.0)

    def _take_note(self, reply: dict[str, Any]) -> None:
        self.name, self.version = (
            str(reply.get("name") or self.name),
            str(reply.get("version") or self.version),
        )
        for key in ("ops", "modes"):
            if isinstance(reply.get(key), list) and reply[key]:
                setattr(self, key, reply[key])

    def _stop(self) -> None:
        channel, self._channel = self._channel, None
        if channel:
            channel.close()

    def _ask_unless_fatal(self, op: Op, mode: str, batch: list[Any], line: bytes) -> list[Answer]:
        stoppers = self._fatal_characters
        fatal = [isinstance(t, str) and not stoppers.isdisjoint(t) for t in batch] if stoppers else []
        if not any(fatal):
            return self._ask_batch(op, mode, batch, line)
        rest = iter(self.ask(op, mode, [item for item, skip in zip(batch, fatal, strict=True) if not skip]))
        skipped = Failure("not-run", "they hold a character that stops the engine by itself")
        return [skipped if skip else next(rest) for skip in fatal]

    def _ask_batch(self, op: Op, mode: str, batch: list[Any], line: bytes) -> list[Answer]:
        if self._seconds_lost > MAX_SECONDS_LOST + 6 * self.timeout:
            return [Failure("not-run", "the engine had crashed or hung too often to go on")] * len(batch)
        if not self._reads(len(line), op, mode):
            return [Failure("not-run", "the adapter does not read lines that long")] * len(batch)
        outcome = self._attempt(op, line, len(batch))
        if isinstance(outcome, Stopped) and len(batch) == 1:
            return [self._confirm(op, mode, batch[0], outcome)]
        # One error for a whole request, like a crash, may be the fault of a single text.
        if isinstance(outcome, Stopped) or (
            len(batch) > 1 and outcome[0] is outcome[1] and _is_error(outcome[0])
        ):
            singles = (([item], protocol.request(op, mode, [item])) for item in batch)
            answers = [answer for single in singles for answer in self._ask_unless_fatal(op, mode, *single)]
            if (
                isinstance(outcome, Stopped)
                and outcome.status is not None
                and Failure not in map(type, answers)
            ):
                raise AdapterError(
                    f"it exits ({outcome}) on a request of {len(batch):,} inputs, and on none alone"
                )
            return answers
        return outcome

    def _attempt(self, op: Op, line: bytes, count: int) -> list[Answer] | Stopped:
        started, was_stopped = time.monotonic(), self._channel is None
        channel = self._channel or self._start()
        self._seconds_lost += was_stopped * (time.monotonic() - started)
        try:
            with self._batcher.timing(count):
                reply = channel.exchange(line, self.timeout)
            return protocol.answers(protocol.parse_reply(reply), op, count)
        except Stopped as stop:
            self._stop()
            self._seconds_lost += self.timeout * (stop.status is None)
            return stop

    def _confirm(self, op: Op, mode: str, item: Any, stop: Stopped) -> Answer:
        """Blames a text only if it stops a fresh process, and a harmless one does not."""
        if stop.status == 0:
            raise AdapterError(
                f"it exited before replying to {op} ({stop}). It must run until its input ends."
            )
        if stop.status is not None:
            again = self._attempt(op, protocol.request(op, mode, [item]), 1)
            if not isinstance(again, Stopped):
                self._unrepeatable += 1
                if self._unrepeatable >= MAX_UNREPEATABLE:
                    raise AdapterError(f"it keeps exiting ({stop}), and no one text is the cause")
                return Failure("crash", f"{stop}; not on a second try")
        if self._stops_on(op, mode, "a" if isinstance(item, str) else []):
            raise AdapterError(f"it fails on every {op} request: {stop}.{_hint(stop)}")
        if isinstance(item, str) and self._fatal_characters.isdisjoint(item):
            rare = [character for character in dict.fromkeys(item) if not " " <= character <= "~"]
            suspects = rare[:8] if len(item) < 1000 else []
            fatal = (c for c in suspects if c == item or self._stops_on(op, mode, c))
            self._fatal_characters.update(next(fatal, ""))
        return Failure("timeout" if stop.status is None else "crash", str(stop))

    def _stops_on(self, op: Op, mode: str, item: Any) -> bool:
        return isinstance(self._attempt(op, protocol.request(op, mode, [item]), 1), Stopped)

    def _reads(self, length: int, op: Op, mode: str) -> bool:
        """Found out with a harmless request padded with blanks, so that no text is blamed for a limit."""
        if self._longest_read < length < self._shortest_unread:
            harmless = protocol.request(op, mode, ["a" if op in ("encode", "split") else []])
            with suppress(AdapterError):
                outcome = self._attempt(op, b"{" + harmless[1:].rjust(length - 1), 1)
                if isinstance(outcome, list) and not _is_error(outcome[0]):
                    self._longest_read = length
                    return True
            self._shortest_unread = length
            self._stop()
        return length <= self._longest_read


def _hint(stop: Stopped) -> str:
    return " Does it end each reply with a line feed, and flush its output?" if stop.status is None else ""


def _is_error(answer: Answer) -> bool:
    return isinstance(answer, Failure) and answer.kind == "error"
