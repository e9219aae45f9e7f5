"""The best-scoring path through a word, in the arithmetic that the spec names."""

from array import array
from collections.abc import Mapping
from math import inf
from typing import NamedTuple

RESET_AT = 100_000.0

_ONLY_A_PREFIX = -inf


class Path(NamedTuple):
    texts: list[str]
    """The tokens, and the single characters that no token covers."""
    total: float
    margin: float
    """By how much the closest choice along the path was won."""
    reach: float
    """The largest size of any score on the way."""


class Lattice:
    def __init__(self, scores: Mapping[str, float], unknown_score: float, longest_wins: bool) -> None:
        # Prefixes of tokens are listed too, so that a search knows when to go on.
        self._prefixes = prefixes = dict(scores)
        for token in scores:
            while (token := token[:-1]) and token not in prefixes:
                prefixes[token] = _ONLY_A_PREFIX if len(token) > 1 else unknown_score
        self._scores, self._unknown_score = scores, unknown_score
        self._longest = max(map(len, scores), default=1)
        self._longest_wins = longest_wins

    def best_path(self, word: str, start_score: float, precision: str) -> Path:
        size, look_up, longest_wins = len(word), self._prefixes.get, self._longest_wins
        best, runner_up, came_from = [-inf] * (size + 1), [-inf] * (size + 1), [0] * (size + 1)
        best[0] = start_score
        single = array("f", [0.0]) if precision != "float64" else None
        resets = precision == "float32"
        for start, text in enumerate(word):
            here, end = best[start], start + 1
            if resets and abs(here) > RESET_AT:
                live = slice(start, end + self._longest)
                best[live], here = array("f", [score - here for score in best[live]]), 0.0
            own: float | None = look_up(text, self._unknown_score)
            while own is not None:
                if own is not _ONLY_A_PREFIX:
                    score = stored = here + own
                    if single:
                        single[0] = score
                        stored = single[0]
                        # Without resets, a token's sum is compared before it is rounded.
                        score = stored if resets or text not in self._scores else score
                    if score > best[end] or (not longest_wins and score == best[end]):
                        runner_up[end], best[end], came_from[end] = best[end], stored, start
                    elif score > runner_up[end]:
                        runner_up[end] = score
                if end == size:
                    break
                text += word[end]
                end += 1
                own = look_up(text)
        texts, margin, end = [], inf, size
        while end:
            texts.append(word[came_from[end] : end])
            margin, end = min(margin, best[end] - runner_up[end]), came_from[end]
        return Path(texts[::-1], best[size], margin, max(max(best), -min(best)))

    def scores(self, texts: list[str]) -> list[float]:
        return [self._prefixes.get(text, self._unknown_score) for text in texts]
