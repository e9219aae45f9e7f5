"""The best-scoring path through a word, in the arithmetic that the spec names."""

from array import array
from collections.abc import Mapping
from math import inf
from typing import NamedTuple

RESET_AT = 100_000.0
UNKNOWN = -1

Entry = tuple[int, float]
"""A token's id and score."""


class Path(NamedTuple):
    steps: list[tuple[int, int, Entry]]
    """Each token's start, end and entry."""
    total: float
    margin: float
    """By how much the closest choice along the path was won."""
    reach: float
    """The largest size of any score on the way."""


class Lattice:
    def __init__(self, entries: Mapping[str, Entry], unknown_score: float, longest_wins: bool) -> None:
        # Prefixes that are not tokens map to (), so that a search knows when to go on.
        self._prefixes: dict[str, Entry | tuple[()]] = dict(entries)
        for token in entries:
            while (token := token[:-1]) and token not in self._prefixes:
                self._prefixes[token] = ()
        self._unknown = UNKNOWN, unknown_score
        self._longest_wins = longest_wins

    def best_path(self, word: str, start_score: float, precision: str) -> Path:
        size, look_up, longest_wins = len(word), self._prefixes.get, self._longest_wins
        best, runner_up = [-inf] * (size + 1), [-inf] * (size + 1)
        last: list[tuple[int, int, Entry]] = [(0, 0, self._unknown)] * (size + 1)
        best[0], frontier = start_score, 0
        single, stores_single, resets = array("f", [0.0]), precision != "float64", precision == "float32"
        for start in range(size):
            here = best[start]
            if resets and abs(here) > RESET_AT:
                best[start : frontier + 1] = array(
                    "f", [score - here for score in best[start : frontier + 1]]
                )
                here = 0.0
            end = start + 1
            entry = look_up(word[start]) or self._unknown
            while entry is not None:
                if entry:
                    score = stored = here + entry[1]
                    if stores_single:
                        single[0] = score
                        stored = single[0]
                        # Without resets, a token's sum is compared before it is rounded.
                        score = stored if resets or entry is self._unknown else score
                    if score > best[end] or (score == best[end] and not longest_wins):
                        runner_up[end], best[end], last[end] = best[end], stored, (start, end, entry)
                    elif score > runner_up[end]:
                        runner_up[end] = score
                    if end > frontier:
                        frontier = end
                end += 1
                entry = look_up(word[start:end]) if end <= size else None  # type: ignore[assignment]
        steps, margin, end = [], inf, size
        while end:
            steps.append(last[end])
            margin, end = min(margin, best[end] - runner_up[end]), last[end][0]
        return Path(steps[::-1], best[size], margin, max(max(best), -min(best)))
