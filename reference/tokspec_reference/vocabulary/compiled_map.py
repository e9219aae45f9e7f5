"""SentencePiece's compiled character map: a double-array trie of UTF-8 keys, then their replacements."""

import struct
from collections.abc import Iterator
from functools import lru_cache

from tokspec_reference.errors import VocabularyError

MAX_ENTRIES = 2_000_000
MAX_KEY_BYTES = 256


class CompiledMap:
    """Walked in place: unpacking the usual map's 225,000 entries would take longer than most jobs."""

    def __init__(self, blob: bytes) -> None:
        size = int.from_bytes(blob[:4], "little")
        if size < 1024 or size % 1024 or size + 4 >= len(blob) or blob[-1]:
            raise VocabularyError("the character map in the vocabulary file is damaged")
        self._units: tuple[int, ...] = struct.unpack_from(f"<{size // 4}I", blob, 4)
        self._replacements = blob[4 + size :]
        # Each unit stores the byte that leads to it, which tells its parent's base.
        self._children: dict[int, list[int]] = {}
        for index, unit in enumerate(self._units):
            if 0 < (label := unit & 0x800000FF) < 256:
                self._children.setdefault(index ^ label, []).append(label)
        self._root = self._base(0)

    def prefixes(self, text: str) -> list[tuple[int, str]]:
        """The keys that the text starts with, shortest first, as their length and replacement."""
        found, base, data = [], self._root, text.encode()
        for position, byte in enumerate(data):
            if byte not in self._children.get(base, ()):
                break
            unit, base = self._units[base ^ byte], self._base(base ^ byte)
            if unit >> 8 & 1:
                found.append((len(data[: position + 1].decode(errors="ignore")), self._replacement(base)))
        return found

    def entries(self) -> Iterator[tuple[str, str]]:
        """Every key and its replacement."""
        pending, steps = [(b"", self._root)], 0
        while pending:
            key, base = pending.pop()
            steps += 1
            if steps > MAX_ENTRIES or len(key) > MAX_KEY_BYTES:
                raise VocabularyError("the character map in the vocabulary file runs in a circle")
            for byte in self._children.get(base, ()):
                longer, inner = key + bytes([byte]), self._base(base ^ byte)
                pending.append((longer, inner))
                if self._units[base ^ byte] >> 8 & 1:
                    yield longer.decode(errors="replace"), self._replacement(inner)

    def characters(self) -> tuple[set[str], set[str]]:
        """The characters that are keys by themselves, and those that come later in a longer key."""
        first = self._next_characters(self._root)
        later: set[str] = set()
        seen: set[int] = set()
        pending = [base for _, base, _ in first]
        while pending:
            if (base := pending.pop()) not in seen:
                seen.add(base)
                for character, inner, _ in self._next_characters(base):
                    later.add(character)
                    pending.append(inner)
        return {character for character, _, is_key in first if is_key}, later

    def _next_characters(self, base: int, start: bytes = b"") -> list[tuple[str, int, bool]]:
        found = []
        for byte in self._children.get(base, ()):
            data, inner = start + bytes([byte]), self._base(base ^ byte)
            if len(data) < 1 + (data[0] >= 0xC0) + (data[0] >= 0xE0) + (data[0] >= 0xF0):
                found += self._next_characters(inner, data) if len(start) == 0 or 0x80 <= byte < 0xC0 else []
            elif character := data.decode(errors="ignore"):
                found.append((character[0], inner, bool(self._units[base ^ byte] >> 8 & 1)))
        return found

    def _base(self, index: int) -> int:
        unit = self._units[index]
        return index ^ ((unit >> 10) << ((unit & 0x200) >> 6))

    def _replacement(self, base: int) -> str:
        start = self._units[base] & 0x7FFFFFFF if base < len(self._units) else len(self._replacements)
        if start >= len(self._replacements):
            raise VocabularyError("the character map in the vocabulary file is damaged")
        return self._replacements[start : self._replacements.index(0, start)].decode(errors="replace")


@lru_cache(maxsize=8)
def compiled_map(blob: bytes) -> CompiledMap:
    return CompiledMap(blob)
