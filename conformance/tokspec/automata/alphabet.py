"""The blocks of characters that some patterns cannot tell apart, and a readable member of each."""

import string
from collections.abc import Iterable

from tokspec.automata.reach import BeyondReach, Path
from tokspec_reference.pattern.tree import Node, classes
from tokspec_reference.unicode.blocks import BlockLetters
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
        self._block_letters = BlockLetters(self.blocks)

    def spell(self, path: Path) -> str:
        return "".join(self.letters[block] for block in path)

    def path(self, text: str) -> Path:
        return tuple(map(ord, text.translate(self._block_letters)))
