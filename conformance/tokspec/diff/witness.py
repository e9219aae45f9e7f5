"""Runs both references on a text, which is the only way in which a difference is ever established."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from tokspec.diagnosis.smallest import smallest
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


def by_ids(first: Tokenizer, second: Tokenizer, text: str) -> Witness | None:
    for mode in _modes(first, second, text):
        ones, others = _encoded(first, text, mode), _encoded(second, text, mode)
        if ones != others:
            return Witness(text, "ids", ones, others, mode)
    return None


def by_decoding(first: Tokenizer, second: Tokenizer, text: str) -> Witness | None:
    encodings = ((mode, _encoded(first, text, mode)) for mode in _modes(first, second, text))
    return next(filter(None, (_decoding(first, second, ids, text, m) for m, ids in encodings if ids)), None)


def by_decoding_alone(first: Tokenizer, second: Tokenizer) -> Witness | None:
    """Ids that decode differently, whether or not a text gives them."""
    numbers = sorted({*first.decoder.spellings, *second.decoder.spellings})
    # The first ids are often bytes, and some rules for broken UTF-8 differ only on several in a row.
    pairs = ([one, other] for one in numbers[:300] for other in numbers[:300:7])
    id_lists = chain(([number] for number in numbers), pairs)
    return next(filter(None, (_decoding(first, second, ids) for ids in id_lists)), None)


def _modes(first: Tokenizer, second: Tokenizer, text: str) -> Sequence[str]:
    # A frame is the same around every text, so the empty one tests it.
    return MODES if not text or first.holds_token(text) or second.holds_token(text) else ["plain"]


def _decoding(
    first: Tokenizer, second: Tokenizer, ids: list[int], text: str | None = None, mode: str = "plain"
) -> Witness | None:
    one, other = _decoded(first, ids), _decoded(second, ids)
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
    return smallest(text, lambda candidates: next(filter(still_shows, candidates), None))
