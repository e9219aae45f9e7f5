"""Sets of Unicode scalar values, held as ranges."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

_LAST_CODE_POINT = 0x10FFFF
_FIRST_SURROGATE = 0xD800
_LAST_SURROGATE = 0xDFFF


class CharSet:
    """An immutable set of code points. Surrogates are not text, so they are never members.

    >>> (CharSet([(0x61, 0x7A)]) - CharSet.of("bc")).as_class()
    '[ad-z]'
    """

    # The edges are the code points at which membership flips, in order: [first, last + 1, first, ...].
    __slots__ = ("_edges", "_hash", "_ranges")

    def __init__(self, ranges: Iterable[tuple[int, int]] = ()) -> None:
        """Build the union of inclusive ranges, which may overlap and come in any order."""
        edges: list[int] = []
        for first, last in sorted(ranges):
            if not 0 <= first <= last <= _LAST_CODE_POINT:
                raise ValueError(f"not a range of code points: {first:#x} to {last:#x}")
            if not edges or first > edges[-1]:
                edges += (first, last + 1)
            elif last >= edges[-1]:
                edges[-1] = last + 1
        self._edges = _without_surrogates(edges)
        self._ranges = tuple(zip(self._edges[::2], [end - 1 for end in self._edges[1::2]], strict=True))
        self._hash = hash(self._edges)

    @classmethod
    def of(cls, chars: Iterable[str]) -> CharSet:
        """The set of the given characters."""
        return cls((code_point, code_point) for code_point in map(ord, chars))

    @classmethod
    def between(cls, edges: Iterable[int]) -> CharSet:
        """The set whose membership flips at each of the given code points."""
        ordered = sorted(edges)
        return cls(zip(ordered[::2], [end - 1 for end in ordered[1::2]], strict=True))

    @property
    def ranges(self) -> tuple[tuple[int, int], ...]:
        """Inclusive ranges, sorted, no two of which touch."""
        return self._ranges

    def first(self) -> int:
        """The lowest member."""
        if not self:
            raise ValueError("an empty set has no first character")
        return self._edges[0]

    def as_class(self) -> str:
        """A bracket class for Python's `re` that matches exactly the members. It is written in ASCII."""
        if not self:
            return r"[^\s\S]"
        parts = (
            _escape(first) if first == last else f"{_escape(first)}-{_escape(last)}"
            for first, last in self._ranges
        )
        return f"[{''.join(parts)}]"

    def __or__(self, other: CharSet) -> CharSet:
        return _union(self, other)

    def __xor__(self, other: CharSet) -> CharSet:
        return _either_alone(self, other)

    def __sub__(self, other: CharSet) -> CharSet:
        return (self | other) ^ other

    def __and__(self, other: CharSet) -> CharSet:
        return (self | other) ^ (self ^ other)

    def __invert__(self) -> CharSet:
        return self ^ EVERYTHING

    def __contains__(self, code_point: int) -> bool:
        return bisect_right(self._edges, code_point) % 2 == 1

    def __iter__(self) -> Iterator[int]:
        for first, last in self._ranges:
            yield from range(first, last + 1)

    def __len__(self) -> int:
        return sum(self._edges[1::2]) - sum(self._edges[::2])

    def __bool__(self) -> bool:
        return bool(self._edges)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CharSet):
            return NotImplemented
        return self._edges == other._edges

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        shown = [f"({first:#x}, {last:#x})" for first, last in self._ranges[:8]]
        if len(self._ranges) > len(shown):
            shown.append(f"... {len(self._ranges) - len(shown)} more")
        return f"CharSet([{', '.join(shown)}])"


# Variants of a spec combine the same few large classes over and over.
@lru_cache(maxsize=1024)
def _union(one: CharSet, other: CharSet) -> CharSet:
    return CharSet(one.ranges + other.ranges)


@lru_cache(maxsize=1024)
def _either_alone(one: CharSet, other: CharSet) -> CharSet:
    return CharSet.between(set(one._edges).symmetric_difference(other._edges))


def _without_surrogates(edges: list[int]) -> tuple[int, ...]:
    below = edges[: bisect_right(edges, _FIRST_SURROGATE - 1)]
    above = edges[bisect_right(edges, _LAST_SURROGATE + 1) :]
    # An odd count means that a range was cut open.
    if len(below) % 2:
        below.append(_FIRST_SURROGATE)
    if len(above) % 2:
        below.append(_LAST_SURROGATE + 1)
    return tuple(below + above)


def _escape(code_point: int) -> str:
    if code_point < 0x80 and chr(code_point).isalnum():
        return chr(code_point)
    if code_point < 0x100:
        return f"\\x{code_point:02x}"
    return f"\\u{code_point:04x}" if code_point < 0x10000 else f"\\U{code_point:08x}"


EVERYTHING = CharSet([(0, _LAST_CODE_POINT)])


def partition(sets: Iterable[CharSet]) -> list[CharSet]:
    """The coarsest blocks of EVERYTHING that none of the sets separates, sorted by first code point."""
    return list(_partition(frozenset([EVERYTHING, *sets])))


@lru_cache(maxsize=128)
def _partition(sets: frozenset[CharSet]) -> list[CharSet]:
    # Each set has one bit. Sweeping upwards, a bit flips at each edge of its set.
    flips: defaultdict[int, int] = defaultdict(int)
    for index, chars in enumerate(sets):
        for first, last in chars.ranges:
            flips[first] ^= 1 << index
            flips[last + 1] ^= 1 << index
    edges = sorted(flips)
    blocks: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    membership = 0
    for start, end in pairwise(edges):
        membership ^= flips[start]
        if membership:  # Only the surrogates are outside EVERYTHING.
            blocks[membership].append((start, end - 1))
    return [CharSet(ranges) for ranges in blocks.values()]
