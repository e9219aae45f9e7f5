"""The keys and values at the start of a GGUF file.

The `gguf` package's reader takes seconds over a vocabulary, and never ends on a count that is too large.
"""

import struct
from mmap import mmap
from typing import Any

MAX_HEADER_BYTES = 500_000_000
MAX_VALUES = 20_000_000

_NUMBERS = dict(zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIif?Qqd", strict=True))
"""The `struct` code of each type of number."""
_STRING, _ARRAY = 8, 9
_MAX_DEPTH = 8


def header(content: bytes | mmap) -> dict[str, Any]:
    """Strings stay bytes. Raises ValueError if the content is not GGUF."""
    if content[:4] != b"GGUF":
        raise ValueError("it does not start with GGUF")
    # The version is a small number, so its first byte tells the byte order.
    reader = _Reader(content, ">" if content[4:5] == b"\0" else "<")
    version, _tensors, count = reader.numbers("IQQ")
    if version not in (2, 3):
        raise ValueError(f"its version is {version}, and only 2 and 3 are read")
    values = {}
    for _ in range(reader.counted(count)):
        key = reader.string().decode()
        if key in values:
            raise ValueError(f"it has the key {key[:80]} twice")
        [kind] = reader.numbers("I")
        [values[key]] = reader.values(kind, 1)
    return values


class _Reader:
    def __init__(self, content: bytes | mmap, order: str) -> None:
        self._content, self._order, self._position, self._values = content, order, 4, 0

    def counted(self, count: int) -> int:
        self._values += count
        if self._values > MAX_VALUES:
            raise ValueError(f"its header has more than {MAX_VALUES:,} values")
        return count

    def numbers(self, codes: str) -> tuple[Any, ...]:
        layout = self._order + codes
        return struct.unpack(layout, self._take(struct.calcsize(layout)))

    def string(self) -> bytes:
        return self._take(*self.numbers("Q"))

    def values(self, kind: int, count: int, depth: int = 0) -> list[Any]:
        self.counted(count)
        if kind in _NUMBERS:
            return list(self.numbers(f"{count}{_NUMBERS[kind]}"))
        if kind == _STRING:
            return [self.string() for _ in range(count)]
        if kind != _ARRAY:
            raise ValueError(f"it has a value of the unknown type {kind}")
        if depth == _MAX_DEPTH:
            raise ValueError(f"its arrays are nested more than {_MAX_DEPTH} deep")
        shapes = (self.numbers("IQ") for _ in range(count))
        return [self.values(inner, length, depth + 1) for inner, length in shapes]

    def _take(self, size: int) -> bytes:
        start, self._position = self._position, self._position + size
        if self._position > len(self._content):
            raise ValueError("it is cut short")
        if self._position > MAX_HEADER_BYTES:
            raise ValueError(f"its header is longer than {MAX_HEADER_BYTES:,} bytes")
        return self._content[start : self._position]
