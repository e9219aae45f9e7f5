"""Runs both references on a text, which is the only way in which a difference is ever established."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from tokspec.diff.stage import Stage
from tokspec_reference.errors import TextError
from tokspec_reference.tokenizer import MODES, Tokenizer

Result = list[int] | list[str] | str | None
"""None where the input is refused."""


@dataclass(frozen=True)
class Witness:
    text: str | None
    """None if decoding differs only on ids that no text was found to give."""
    shows: Literal["pieces", "ids", "decoding"]
    first: Result
    second: Result
    mode: str = "plain"
    ids: Sequence[int] | None = None
    """What was decoded."""


def by_pieces(first: Tokenizer, second: Tokenizer, text: str) -> Witness | None:
    ones, others = first.split(text), second.split(text)
    return Witness(text, "pieces", ones, others) if ones != others else None


class Observer:
    def __init__(self, first: Tokenizer, second: Tokenizer, stages: Sequence[Stage]) -> None:
        self._sides = first, second
        doubts = {stage.name for stage in stages if not stage.is_same}
        self._has_ids = first.has_model and second.has_model
        self._decodes = bool(doubts & {"decode", "factors"})
        self._frames = "frame" in doubts

    def witness(self, text: str) -> Witness | None:
        first, second = self._sides
        if not self._has_ids:
            return by_pieces(first, second, text)
        all_modes = self._frames or first.holds_token(text) or second.holds_token(text)
        for mode in MODES if all_modes else ("plain",):
            ones, others = _encoded(first, text, mode), _encoded(second, text, mode)
            if ones != others:
                return Witness(text, "ids", ones, others, mode)
            if ones and self._decodes and (found := self._decoding(ones, text, mode)):
                return found
        return None

    def witness_without_text(self) -> Witness | None:
        if not self._decodes:
            return None
        return next(filter(None, (self._decoding(ids, None, "plain") for ids in self._id_lists())), None)

    def _id_lists(self) -> Iterator[list[int]]:
        numbers = sorted({number for side in self._sides for number in side.decoder.spellings})
        yield from ([number] for number in numbers)
        # The first ids are often bytes, and rules for broken UTF-8 differ on several in a row.
        yield from ([one, other] for one in numbers[:300] for other in numbers[:300:7])

    def _decoding(self, ids: list[int], text: str | None, mode: str) -> Witness | None:
        one, other = (_decoded(side, ids) for side in self._sides)
        return Witness(text, "decoding", one, other, mode, ids) if one != other else None


def _encoded(tokenizer: Tokenizer, text: str, mode: str) -> list[int] | None:
    try:
        return tokenizer.encode(text, mode)
    except TextError:
        return None


def _decoded(tokenizer: Tokenizer, ids: list[int]) -> str | None:
    try:
        return tokenizer.decode(ids)
    except TextError:
        return None


def shrunk(text: str, still_shows: Callable[[str], object]) -> str:
    """The text with stretches removed for as long as it shows the same thing."""
    size = len(text)
    while size:
        starts = range(0, len(text), size)
        shorter = next(filter(still_shows, (text[:at] + text[at + size :] for at in starts)), None)
        text, size = (text, size // 2) if shorter is None else (shorter, min(size, len(shorter)))
    return text
