"""Groups inputs into requests that are short enough to read and quick enough to answer."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tokspec_adapters import protocol

SHORT_LINE = 64_000
"""What Go's default line reader takes. Longer lines go only to adapters that have shown they read them."""
LONG_LINE = 1_000_000


class Batcher:
    def __init__(self, max_bytes: int, seconds: float) -> None:
        self._max_bytes, self._seconds = max_bytes, seconds
        self._in_time = 64
        """How many inputs the engine is expected to answer in that many seconds."""

    def batches(self, op: protocol.Op, mode: str, inputs: list[Any]) -> Iterator[tuple[list[Any], bytes]]:
        """Each batch with its request. Only a single input may make a line that is too long."""
        start, fitting = 0, 256
        while start < len(inputs):
            batch = inputs[start : start + min(fitting, self._in_time)]
            line = protocol.request(op, mode, batch)
            fitting = max(1, min(4 * len(batch), int(0.8 * len(batch) * self._max_bytes / len(line))))
            if len(line) <= self._max_bytes or len(batch) == 1:
                start += len(batch)
                yield batch, line

    @contextmanager
    def timing(self, count: int) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        finally:
            at_this_pace = int(count * self._seconds / max(time.monotonic() - started, 1e-6))
            self._in_time = max(1, min(at_this_pace, max(self._in_time, 4 * count)))
