"""Looking up which of several disjoint sets a character is in."""

from bisect import bisect_right
from collections.abc import Sequence

from tokspec_reference.unicode.charset import CharSet


class BlockLetters(dict[int, str]):
    """From a code point to a letter that numbers its block, so it also suits `str.translate`."""

    def __init__(self, blocks: Sequence[CharSet], first_letter: int = 0) -> None:
        numbered = enumerate(blocks, first_letter)
        self._table = sorted((low, chr(number)) for number, block in numbered for low, _ in block.ranges)
        self._starts = [low for low, _ in self._table]

    def __missing__(self, code_point: int) -> str:
        letter = self[code_point] = self._table[bisect_right(self._starts, code_point) - 1][1]
        return letter
