"""Counts what one tokenizer costs and loses on one file, a line at a time."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tokspec.measuring.subjects import Subject
from tokspec.measuring.tables import table_size, token_texts, words_stored_twice
from tokspec_reference.errors import TextError

SPACING_LINES = 1000
"""How many lines of a file are tried with other spacing."""
MOST_LOST = 10

_INNER_SPACE = re.compile(r"(?<=\S) (?=\S)")
_OTHER_SPACINGS = ("  ", "\t", "\n")


@dataclass(frozen=True)
class Measures:
    """docs/measure.md defines each. None means that it does not apply."""

    name: str
    pieces: int | None
    distinct_pieces: int | None
    ids: int | None
    distinct_ids: int | None
    table_size: int | None
    table_used: float | None
    ids_per_character: float | None
    ids_per_line: float | None
    unknowns: int | None
    characters_lost: int
    most_lost: dict[str, int]
    round_trip: float | None
    spacing_told_apart: float | None
    words_stored_twice: int | None
    words_stored_twice_in_table: int | None
    branches: dict[str, int]


def ratio(part: int | None, whole: int | None) -> float | None:
    return part / whole if whole and part is not None else None


class Tally:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self._model = subject.model
        self._unknown = self._model.spec["model"].get("unknown") if self._model else None
        self._branches = Counter(dict.fromkeys(subject.branches, 0))
        self._distinct_pieces: set[str] = set()
        self._ids: Counter[int] = Counter()
        self._lost: Counter[str] = Counter()
        self._pieces = self._exact_lines = self._spacings_tried = self._spacings_told = 0

    def add(self, text: str) -> None:
        pieces = self._split(text)
        self._pieces += len(pieces)
        self._distinct_pieces.update(pieces)
        ids = self._model.encode(text) if self._model else []
        self._ids.update(ids)
        restored = self._model.decode(ids) if self._model else "".join(pieces)
        if restored == text:
            self._exact_lines += 1
        else:
            if self._model and self._unknown in ids:
                # The letters of [UNK] restore nothing.
                restored = self._model.decode(number for number in ids if number != self._unknown)
            self._lost.update(Counter(text) - Counter(restored))
        if self._spacings_tried < SPACING_LINES * len(_OTHER_SPACINGS):
            self._try_spacings(text, ids if self._model else pieces)

    def measures(self, lines: int, characters: int) -> Measures:
        model, splits = self._model, self.subject.split is not None
        ids, size = (self._ids.total(), table_size(model)) if model else (None, None)
        twice, twice_in_table = None if model else words_stored_twice(self._distinct_pieces), None
        if model and size:
            twice = words_stored_twice(token_texts(model, self._ids))
            twice_in_table = words_stored_twice(token_texts(model, model.vocabulary.tokens))
        return Measures(
            name=self.subject.name,
            pieces=self._pieces if splits else None,
            distinct_pieces=len(self._distinct_pieces) if splits else None,
            ids=ids,
            distinct_ids=len(self._ids) if model else None,
            table_size=size,
            table_used=ratio(len(self._ids), size),
            ids_per_character=ratio(ids, characters),
            ids_per_line=ratio(ids, lines),
            unknowns=(self._ids[self._unknown] if isinstance(self._unknown, int) else 0) if size else None,
            characters_lost=self._lost.total(),
            most_lost=dict(self._lost.most_common(MOST_LOST)),
            round_trip=ratio(self._exact_lines, lines),
            spacing_told_apart=ratio(self._spacings_told, self._spacings_tried),
            words_stored_twice=twice,
            words_stored_twice_in_table=twice_in_table,
            branches=dict(self._branches),
        )

    def _split(self, text: str) -> list[str]:
        if not (self._branches and self.subject.tokenizer):
            return self.subject.split(text) if self.subject.split else []
        traced = self.subject.tokenizer.pieces(text)
        self._branches.update([piece.branch for piece in traced if piece.branch is not None])
        return [piece.text for piece in traced]

    def _try_spacings(self, text: str, result: Sequence[object]) -> None:
        run = self._model.encode if self._model else self.subject.split
        if run and (space := _INNER_SPACE.search(text)):
            for spacing in _OTHER_SPACINGS:
                self._spacings_tried += 1
                try:
                    self._spacings_told += (
                        run(text[: space.start()] + spacing + text[space.end() :]) != result
                    )
                except TextError:
                    self._spacings_told += 1  # Refusing a text is not confusing it with another.
