"""Learning as subword-nmt does where a word holds white space other than a space, such as a tab.

It takes that white space for the edge of a symbol: merging `a b` also joins the symbols `x<tab>a` and `b`.
It does not recount around such a join, so its counts drift, and later merges follow the drift.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from tokspec.fitting.merges import MergeLearner
from tokspec_reference.semantics import space_set

_WHITE = space_set("python", "16.0").as_class()
_BETWEEN = "\ud800"
"""Parts the symbols of a word. No text holds it."""


class WhiteSpaceLearner(MergeLearner):
    def __init__(
        self, alphabet: Sequence[str], words: Iterable[tuple[Sequence[str], int]], ties: str
    ) -> None:
        spaced_symbols = set(filter(re.compile(_WHITE).search, alphabet))
        self._edges = {symbol[0] for symbol in spaced_symbols} | {_BETWEEN}
        self._spaced: list[tuple[Sequence[str], int]] = []

        def others() -> Iterable[tuple[Sequence[str], int]]:
            for word in words:
                if spaced_symbols.isdisjoint(word[0]):
                    yield word
                else:
                    self._spaced.append(word)

        super().__init__(alphabet, others(), ties)
        # How often each word is believed to hold each pair.
        self._believed: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for index, (symbols, _) in enumerate(self._spaced):
            self._recount(index, pairwise(symbols), 1)

    def _merge(self, pair: str, code: str) -> list[str]:
        made = set(super()._merge(pair, code))
        left, right = self._halves(pair)
        for index in +self._believed.pop(pair, Counter()):
            old, weight = self._spaced[index]
            new, starts = self._joined_at_edges(old, left, right), list[int]()
            self._spaced[index] = new, weight
            for start, found in enumerate(pairwise(old)):
                if found == (left, right) and start - 1 not in starts[-1:]:
                    starts.append(start)
            self._recount(index, _neighbours(old, starts, 2), -1)
            joins = [start for start, symbol in enumerate(new) if symbol == left + right]
            made.update(self._recount(index, _neighbours(new, joins, 1), 1))
        self._counts[pair] = 0
        return list(made)

    def _joined_at_edges(self, symbols: Sequence[str], left: str, right: str) -> list[str]:
        text, wanted = _BETWEEN.join(["", *symbols, ""]), left + _BETWEEN + right
        parts, kept, start = [], 0, text.find(wanted, 1)
        while start > 0 and (end := start + len(wanted)) < len(text):
            is_match = text[start - 1] in self._edges and text[end] in self._edges
            if is_match:
                parts += [text[kept:start], left, right]
                kept = end
            start = text.find(wanted, end if is_match else start + 1)
        return "".join([*parts, text[kept:]]).split(_BETWEEN)[1:-1]

    def _recount(self, index: int, pairs: Iterable[tuple[str, str]], change: int) -> list[str]:
        coded = [self._code_of(left) + self._code_of(right) for left, right in pairs]
        for pair in coded:
            self._counts[pair] += change * self._spaced[index][1]
            self._believed[pair][index] += change
        return coded


def _neighbours(symbols: Sequence[str], starts: list[int], length: int) -> list[tuple[str, str]]:
    """The pairs that lie across an end of one of the stretches."""
    cuts = sorted({cut for start in starts for cut in (start, start + length)} - {0, len(symbols)})
    return [(symbols[cut - 1], symbols[cut]) for cut in cuts]
