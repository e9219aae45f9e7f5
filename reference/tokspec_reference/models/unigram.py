"""Unigram: the segmentation of a piece whose scores have the greatest sum.

The sum runs over the whole piece and is rounded as it goes, so a near tie inside a word depends on what
came before it. Each word is therefore cached with the running score up to which rounding cannot change
its winner; beyond that it is worked out again in place.
"""

from array import array
from collections.abc import Mapping, Sequence
from itertools import groupby
from math import inf, isfinite
from typing import Any, NamedTuple

from tokspec_reference.caching import TextCache
from tokspec_reference.errors import VocabularyError
from tokspec_reference.models.lattice import RESET_AT, UNKNOWN, Entry, Lattice, Path
from tokspec_reference.models.unknown import UnknownRule
from tokspec_reference.models.words import word_cutter
from tokspec_reference.vocabulary.tables import Vocabulary

UNKNOWN_PENALTY = 10.0
MAX_SCORE = 1e30


class _Word(NamedTuple):
    ids: Sequence[int]
    scores: Sequence[float]
    safe_below: float


class UnigramModel:
    def __init__(self, fields: Mapping[str, Any], vocabulary: Vocabulary) -> None:
        inexact = fields["scores"] == "digits-over-power" and vocabulary.inexact_scores
        scores = inexact or vocabulary.scores
        if scores is None or not all(isfinite(score) and abs(score) < MAX_SCORE for score in scores):
            raise VocabularyError("a unigram model needs a vocabulary with a finite score for each token")
        self._precision = fields["precision"]
        self._type_code = "d" if self._precision == "float64" else "f"
        entries = self._entries(vocabulary, array(self._type_code, scores))
        lowest = min((score for n, score in enumerate(scores) if n not in vocabulary.kinds), default=0.0)
        unknown_score = array(self._type_code, [lowest - UNKNOWN_PENALTY])[0]
        self._lattice = Lattice(entries, unknown_score, fields["ties"] == "longest")
        self._ids = {token: entry[0] for token, entry in entries.items()}
        self._unknown = UnknownRule(fields, vocabulary)
        self._unknown_ids = {UNKNOWN, fields["unknown"]}
        self._cut_words = word_cutter(entries)
        self._words = TextCache(self._solve)

    def encode(self, piece: str) -> Sequence[int]:
        ids: list[int] = []
        running = array(self._type_code, [0.0])
        for word in self._cut_words(piece):
            word_ids, scores, safe_below = self._words[word]
            if -safe_below < running[0] < safe_below:
                ids += word_ids
                for score in scores:
                    running[0] += score
            else:
                path = self._lattice.best_path(word, running[0], self._precision)
                ids += self._path_ids(word, path)
                running[0] = path.total
        return ids

    def _entries(self, vocabulary: Vocabulary, scores: Sequence[float]) -> dict[str, Entry]:
        entries = {token: (number, scores[number]) for token, number in vocabulary.matchable.items() if token}
        for token in vocabulary.of_kind("unused"):
            entries.pop(token, None)
        for token in vocabulary.of_kind("user-defined"):
            bonus = array(self._type_code, [0.1 * (len(token.encode()) - 1)])
            entries[token] = vocabulary.ids[token], bonus[0]
        return entries

    def _solve(self, word: str) -> _Word:
        path = self._lattice.best_path(word, 0.0, "float64")
        # Each of two rival paths rounds at most once a character; the rest of the factor is slack.
        rounding = 4 * len(word) * (2.0**-53 if self._type_code == "d" else 2.0**-24)
        before_reset = RESET_AT - len(word) if self._precision == "float32" else inf
        safe_below = min(path.margin / rounding, before_reset) - path.reach
        return _Word(self._path_ids(word, path), [entry[1] for _, _, entry in path.steps], safe_below)

    def _path_ids(self, word: str, path: Path) -> list[int]:
        ids = [entry[0] for _, _, entry in path.steps]
        if self._unknown_ids.isdisjoint(ids):
            return ids
        ids = []
        for is_unknown, run in groupby(path.steps, lambda step: step[2][0] in self._unknown_ids):
            texts = [word[start:end] for start, end, _ in run]
            ids += self._unknown.look_up(
                ["".join(texts)] if is_unknown and self._unknown.fuse else texts, self._ids
            )
        return ids
