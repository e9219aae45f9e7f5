"""Takes case out of text and puts it back, exactly.

Only letters whose two mappings undo each other count as cased. İ, ß and ς do not, and stay as they are.
"""

import re
from functools import cache
from typing import Literal

from tokspec_reference.unicode.casing import lowercase_map, uppercase_map

Case = Literal["lower", "capitalized", "upper"]

# Read against a text's shape: A is a capital, a is a small letter, and _ is anything else.
_RUN = re.compile(
    r"(?:(?P<upper>_A(?:_A(?!a))++)|(?P<capitalized>_A(?:_a)*+)|(?P<lower>(?:_a)++))(?:_\Z)?".replace(
        "_", "[^Aa]*+"
    )
)


class Casing:
    def __init__(self, version: str) -> None:
        upper = uppercase_map(version)
        self._to_small = {
            capital: ord(small)
            for capital, small in lowercase_map(version).items()
            if len(small) == 1 and upper.get(ord(small)) == chr(capital)
        }
        self._to_capital = {small: capital for capital, small in self._to_small.items()}
        self._shapes = dict.fromkeys(self._to_small, "A") | dict.fromkeys(self._to_capital, "a")
        self._smalls = frozenset(map(chr, self._to_capital))

    def runs(self, piece: str) -> list[tuple[str, Case]]:
        """The piece in small letters, cut where its case changes: iPhone is i and a capitalized phone."""
        small = piece.lower() if piece.isascii() else piece.translate(self._to_small)
        if small == piece:
            return [(piece, "lower")]
        found = _RUN.finditer(piece.translate(self._shapes))
        return [(small[run.start() : run.end()], run.lastgroup) for run in found]  # type: ignore[misc]

    def restore(self, text: str, case: Case) -> str:
        if case == "upper":
            return text.translate(self._to_capital)
        if case == "capitalized" and (first := next(filter(self._smalls.__contains__, text), None)):
            return text.replace(first, first.translate(self._to_capital), 1)
        return text

    def has_small_letter(self, text: str) -> bool:
        return not self._smalls.isdisjoint(text)


casing = cache(Casing)
