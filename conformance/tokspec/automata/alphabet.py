"""The blocks of characters that some patterns cannot tell apart, and a readable member of each."""

import string
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

from tokspec.automata.reach import BeyondReach, Path
from tokspec_reference.caching import TextCache
from tokspec_reference.pattern.tree import Node, classes
from tokspec_reference.unicode.charset import CharSet, partition

MAX_BLOCKS = 500

FAMILIAR = "a0 !\nA" + string.ascii_letters + string.digits + string.punctuation + "\t\ré"
"""What a witness is made of where it can be, in order of preference."""


class Alphabet:
    def __init__(self, trees: Iterable[Node], apart: Iterable[CharSet] = ()) -> None:
        """`apart` holds more sets that no block may straddle."""
        blocks = partition([*apart, *(members for tree in trees for members in classes(tree))])
        if len(blocks) > MAX_BLOCKS:
            raise BeyondReach(f"the patterns tell more than {MAX_BLOCKS:,} kinds of character apart")
        letters = {
            block: next((c for c in FAMILIAR if ord(c) in block), chr(block.first())) for block in blocks
        }
        self.blocks = sorted(blocks, key=lambda block: (FAMILIAR + letters[block]).index(letters[block]))
        self.letters = [letters[block] for block in self.blocks]
        self._block_of = TextCache(self._find_block)

    def spell(self, path: Path) -> str:
        return "".join(self.letters[block] for block in path)

    def path(self, text: str) -> Path:
        return tuple(map(self._block_of.__getitem__, text))

    def _find_block(self, character: str) -> int:
        return self._starts[bisect_right(self._starts, (ord(character), len(self.blocks))) - 1][1]

    @cached_property
    def _starts(self) -> list[tuple[int, int]]:
        return sorted((low, index) for index, block in enumerate(self.blocks) for low, _ in block.ranges)
