"""Unigram: the segmentation of a piece whose scores have the greatest sum.

The sum runs over the whole piece and is rounded as it goes, so a near tie inside a word depends on what
came before it. Each word is therefore cached with the running score up to which rounding cannot change
its winner; beyond that it is worked out again in place.
"""

from array import array
from collections.abc import Mapping, Sequence
from itertools import groupby
from math import inf, isfinite
from typing import Any

from tokspec_reference.caching import TextCache, flatten
from tokspec_reference.errors import VocabularyError
from tokspec_reference.models.lattice import RESET_AT, Lattice, Path
from tokspec_reference.models.unknown import UnknownRule
from tokspec_reference.models.words import part_cutter, word_cutter
from tokspec_reference.vocabulary.tables import Vocabulary

UNKNOWN_PENALTY = 10.0
MAX_SCORE = 1e30

_Word = tuple[Sequence[int], Sequence[float], float]
"""A word's ids, their scores, and the size of running score below which they are sure to win."""


class UnigramModel:
    def __init__(self, fields: Mapping[str, Any], vocabulary: Vocabulary) -> None:
        inexact = fields["scores"] == "digits-over-power" and vocabulary.inexact_scores
        scores = inexact or vocabulary.scores
        if scores is None or not all(isfinite(score) and abs(score) < MAX_SCORE for score in scores):
            raise VocabularyError("a unigram model needs a vocabulary with a finite score for each token")
        self._precision = fields["precision"]
        self._type_code = "d" if self._precision == "float64" else "f"
        self._ids = {token: number for token, number in vocabulary.matchable.items() if token}
        for token in vocabulary.of_kind("unused"):
            self._ids.pop(token, None)
        lowest = min((score for n, score in enumerate(scores) if n not in vocabulary.kinds), default=0.0)
        unknown_score = array(self._type_code, [lowest - UNKNOWN_PENALTY])[0]
        by_token = self._token_scores(vocabulary, array(self._type_code, scores))
        self._lattice = Lattice(by_token, unknown_score, fields["ties"] == "longest")
        self._unknown = UnknownRule(fields, vocabulary)
        self._unknown_ids = {None, fields["unknown"]}
        # The unknown token's own text fuses with unknowns beside it, so no cut may come before it.
        fusing = vocabulary.tokens.get(fields["unknown"], "")[:1]
        self._cut_words, self._cut_parts = word_cutter(self._ids, fusing), part_cutter(self._ids, fusing)
        self._words = TextCache(self._solve)

    def encode(self, piece: str) -> Sequence[int]:
        ids: list[int] = []
        self._extend(ids, array(self._type_code, [0.0]), self._cut_words(piece))
        return ids

    def _extend(self, ids: list[int], running: "array[float]", words: list[str]) -> None:
        for word in words:
            word_ids, scores, safe_below = self._words[word]
            if -safe_below < running[0] < safe_below:
                ids += word_ids
                for score in scores:
                    running[0] += score
            elif len(parts := self._cut_parts(word)) > 1:
                self._extend(ids, running, parts)
            else:
                path = self._lattice.best_path(word, running[0], self._precision)
                ids += self._path_ids(path)
                running[0] = path.total

    def _token_scores(self, vocabulary: Vocabulary, scores: Sequence[float]) -> dict[str, float]:
        by_token = dict(zip(self._ids, map(scores.__getitem__, self._ids.values()), strict=True))
        for token in vocabulary.of_kind("user-defined"):
            by_token[token] = array(self._type_code, [0.1 * (len(token.encode()) - 1)])[0]
        return by_token

    def _solve(self, word: str) -> _Word:
        if len(parts := self._cut_parts(word)) > 1:
            ids, part_scores, limits = zip(*map(self._words.__getitem__, parts), strict=True)
            scores = flatten(part_scores)
            return flatten(ids), scores, min(limits) - 2 * sum(map(abs, scores))
        path = self._lattice.best_path(word, 0.0, "float64")
        # Each of two rival paths rounds at most once a character; the rest of the factor is slack.
        rounding = 4 * len(word) * (2.0**-53 if self._type_code == "d" else 2.0**-24)
        before_reset = RESET_AT - len(word) if self._precision == "float32" else inf
        safe_below = min(path.margin / rounding, before_reset) - path.reach
        return self._path_ids(path), self._lattice.scores(path.texts), safe_below

    def _path_ids(self, path: Path) -> list[int]:
        ids: list[Any] = list(map(self._ids.get, path.texts))
        if self._unknown_ids.isdisjoint(ids):
            return ids
        ids = []
        for is_unknown, run in groupby(path.texts, lambda text: self._ids.get(text) in self._unknown_ids):
            texts = list(run)
            fuses = is_unknown and self._unknown.fuse
            ids += self._unknown.look_up(["".join(texts)] if fuses else texts, self._ids)
        return ids
