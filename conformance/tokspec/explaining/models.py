"""What a model did with one piece. Each account watches the reference's own model at work."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Self

from tokspec.diagnosis.findings import spelled_bytes
from tokspec_reference.byte_display import display_text, displayed_bytes
from tokspec_reference.models.bpe import BytePairModel
from tokspec_reference.models.unigram import UnigramModel
from tokspec_reference.tokenizer import Tokenizer


@dataclass(frozen=True)
class Merge:
    left: str
    right: str
    rank: int


@dataclass
class Working:
    piece: str
    ids: list[int]
    is_whole_token: bool = False
    """BPE found it without merging."""
    merges: list[Merge] = field(default_factory=list)
    scores: list[tuple[str, float]] = field(default_factory=list)
    margin: float = inf
    """By how much Unigram's closest choice was won."""


def workings(tokenizer: Tokenizer, pieces: list[str]) -> list[Working]:
    fields, vocabulary = tokenizer.spec["model"], tokenizer.vocabulary
    found = [Working(piece, list(tokenizer.encode_piece(piece))) for piece in dict.fromkeys(pieces)]
    if watcher := _WATCHERS.get(fields["kind"]):
        model, over_bytes = watcher(fields, vocabulary), fields["units"] == "bytes"
        for working in found:
            if over_bytes:
                model.account(
                    working, display_text(working.piece), lambda s: spelled_bytes(displayed_bytes(s))
                )
            else:
                model.account(working, working.piece, str)
    return found


class _Symbol(str):
    """Tells when the merge loop joins it to the symbol on its right."""

    on_join: Callable[["_Symbol", "_Symbol"], None]

    def __add__(self, right: str) -> Self:
        joined = type(self)(str(self) + right)
        joined.on_join = self.on_join
        self.on_join(self, joined)
        return joined


class _WatchedBytePairs(BytePairModel):
    def account(self, working: Working, piece: str, readable: Callable[[str], str]) -> None:
        working.is_whole_token = piece in self._whole_pieces
        if working.is_whole_token:
            return
        self._is_plain = False  # The short cut would go past `units`.
        self._joins: list[tuple[str, str]] = []
        self.symbols(piece)
        working.merges = [
            Merge(readable(left), readable(right), self.ranks[left + self._separator + right])
            for left, right in self._joins
        ]

    def units(self, piece: str) -> list[str]:
        symbols = list(map(_Symbol, super().units(piece)))

        def on_join(left: _Symbol, joined: _Symbol) -> None:
            index = next(index for index, symbol in enumerate(symbols) if symbol is left)
            self._joins.append((str(left), str(symbols[index + 1])))
            symbols[index : index + 2] = [joined]

        for symbol in symbols:
            symbol.on_join = on_join
        return list(symbols)


class _WatchedUnigram(UnigramModel):
    def account(self, working: Working, piece: str, readable: Callable[[str], str]) -> None:
        path = self._lattice.best_path(piece, 0.0, self._precision)
        working.scores = list(zip(map(readable, path.texts), self._lattice.scores(path.texts), strict=True))
        working.margin = path.margin


_WATCHERS: dict[str, type[_WatchedBytePairs | _WatchedUnigram]] = {
    "bpe": _WatchedBytePairs,
    "unigram": _WatchedUnigram,
}
