"""What a vocabulary file holds, whatever its format."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

Kind = Literal["unknown", "control", "user-defined", "unused", "byte"]

PAIR_SEPARATOR = "\ud800"
"""Joins a pair of tokens into one key. No token holds a surrogate."""


@dataclass(eq=False)
class Vocabulary:
    ids: dict[str, int]
    """Each token's id. The tokens of a model over bytes are written in display characters."""
    merges: Sequence[Sequence[str]] | None = None
    """Pairs of tokens, the first to merge first."""
    scores: Sequence[float] | None = None
    """By id."""
    inexact_scores: Sequence[float] | None = None
    """The same when decimals are read as digits over a power of ten; None if they were not decimals."""
    kinds: dict[int, Kind] = field(default_factory=dict)
    """By id, for tokens that are not ordinary."""
    character_maps: dict[str, bytes] = field(default_factory=dict)
    """SentencePiece's compiled maps, by the name that steps use."""
    shadowed: dict[int, str] = field(default_factory=dict)
    """Ids whose text a later entry took over. They decode, and are never produced."""

    @cached_property
    def tokens(self) -> dict[int, str]:
        return self.shadowed | dict(zip(self.ids.values(), self.ids, strict=True))

    @cached_property
    def matchable(self) -> dict[str, int]:
        """The tokens that a model may find in text."""
        hidden = {number for number, kind in self.kinds.items() if kind in ("unknown", "control", "byte")}
        return {token: n for token, n in self.ids.items() if n not in hidden} if hidden else self.ids

    @cached_property
    def merge_ranks(self) -> dict[str, int]:
        pairs = map(PAIR_SEPARATOR.join, self.merges or ())
        return {pair: rank for rank, pair in enumerate(pairs)}

    def check(self) -> None:
        """Raises ValueError if what a file gave is not a table of tokens."""
        if not isinstance(self.ids, dict) or not self.ids:
            raise ValueError("it has no tokens")
        if set(map(type, self.ids.values())) != {int} or min(self.ids.values()) < 0:
            raise ValueError("an id is not a whole number")
        "".join(self.ids).encode()  # Fails on a token that is not text.
        if self.merges and set(map(len, self.merges)) != {2}:
            raise ValueError("a merge is not two tokens")

    def of_kind(self, kind: Kind) -> list[str]:
        return [self.tokens[number] for number, found in self.kinds.items() if found == kind]


def numbered(tokens: Sequence[str]) -> Vocabulary:
    """The vocabulary in which a token's id is its position; the last of two equal tokens wins."""
    ids = {token: number for number, token in enumerate(tokens)}
    if len(ids) == len(tokens):
        return Vocabulary(ids)
    return Vocabulary(ids, shadowed={n: token for n, token in enumerate(tokens) if ids[token] != n})
