"""An engine's wrong answers, and telling apart those that look alike."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from tokspec.running.trial import Trial
from tokspec_adapters.protocol import Op
from tokspec_reference.unicode.tables import VERSIONS, category


@dataclass(frozen=True, eq=False)
class Witness:
    op: Op
    mode: str
    item: Any
    """A text, or ids to decode."""
    expected: Any
    actual: Any
    case: str = ""

    @property
    def key(self) -> tuple[str, str, int]:
        """Tells a case of the suite by identity, since lists of ids cannot be hashed."""
        return self.op, self.mode, id(self.item)

    @property
    def is_decoding(self) -> bool:
        return self.op in ("decode", "stream")

    @property
    def text(self) -> str:
        return str(self.expected if self.is_decoding else self.item)

    def preference(self) -> tuple[int, bool, int, str]:
        """Sorts the best example first: ordinary, about ids, and short."""
        return rarity(self.text), self.op in ("split", "stream"), len(self.item), self.text


def divergences(trial: Trial) -> list[Witness]:
    found = [
        Witness(
            seen.group.op,
            seen.mode,
            seen.group.inputs[n],
            seen.group.expected[n],
            seen.actual[n],
            seen.group.case_id(n),
        )
        for seen in trial.observed
        for n in seen.differing()
    ]
    return sorted(found, key=lambda witness: len(witness.item))


_ORDINARY = re.compile(r"[ -~\n\t\r]*")
_COMMON = re.compile(
    "[ -~\n\t\r\xa0-\u024f\u0300-\u04ff\u0900-\u097f\u2010-\u2027\u3000-\u30ff\u4e00-\u9fa5]*"
)


def rarity(text: str) -> int:
    """0 for plain ASCII, 1 for common scripts, 2 for the rest."""
    return 0 if _ORDINARY.fullmatch(text) and len(text) < 200 else 1 if _COMMON.fullmatch(text) else 2


class _Kinds(dict[int, str]):
    def __missing__(self, code_point: int) -> str:
        character, name = chr(code_point), category(code_point, VERSIONS[-1])
        if character in " '\n\r":
            kind = character.replace("\r", "\n")
        elif code_point < 0x80:
            kind = {"L": "a", "N": "1", "C": "\t"}.get(name[0], "!")
        else:
            kind = name[0]
        self[code_point] = kind
        return kind


_KINDS = _Kinds()


def shape(witness: Witness) -> str:
    """The kinds of character in the text, with runs collapsed: ` it's` and ` he'd` have one shape."""
    return "".join(kind for kind, _ in groupby(witness.text[:2_000].translate(_KINDS)))


def resembles(witness: Witness, shrunk: Witness) -> bool:
    return _can_stand_for(shrunk, witness) and shape(shrunk) in shape(witness)


def _can_stand_for(shrunk: Witness, witness: Witness) -> bool:
    """A wrong frame shrinks to the empty text, which is in every text, and says nothing of other modes."""
    return witness.is_decoding == shrunk.is_decoding and (shrunk.mode != "framed" or witness.mode == "framed")


def varied(witnesses: Iterable[Witness], known: list[Witness]) -> Iterator[Witness]:
    """Those that resemble none of the known ones. The caller may add to `known` as it goes."""
    for witness in witnesses:
        outline = shape(witness)
        if not any(_can_stand_for(other, witness) and shape(other) in outline for other in known):
            yield witness
