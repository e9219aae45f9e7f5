"""Learning BPE merges: count neighbours inside pieces, merge the commonest pair, and repeat.

Each symbol is held as one character, whose code point is its number. A word is then a string, a pair is
a string of two, and finding and merging a pair are string methods. A merge visits only the words that
hold its pair, and recounts only that pair's neighbours.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import pairwise
from operator import add
from typing import Any

MAX_SYMBOLS = 0x110000

_EDGE = "\0"
"""Stands at both ends of each word, so that every pair has two neighbours."""
_DESCENDING = bytes((254 - byte) % 256 for byte in range(256))
"""Reverses the order of UTF-8, and leaves 255 free to end a string."""


class MergeLearner:
    """`words` are sequences of the alphabet's symbols, in order of first appearance, with their counts."""

    def __init__(
        self, alphabet: Sequence[str], words: Iterable[tuple[Iterable[str], int]], ties: str, prefix: str = ""
    ) -> None:
        self._prefix = prefix
        self._symbols = ["", *alphabet]
        self._codes = {symbol: chr(number) for number, symbol in enumerate(alphabet, 1)}
        tie_keys: dict[str, Callable[[str], Any]] = {
            "smallest-ids": str,
            "greatest-strings": self._descending_strings,
            "shortest-string": self._length_then_string,
            "first-seen": self._first_place,
        }
        self._tie_key = tie_keys[ties]
        self._words: list[str] = []
        self._weights: list[int] = []
        # For each pair, a word's index for each time that it held the pair. Entries go stale, harmlessly.
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        for index, (symbols, weight) in enumerate(words):
            word = "".join(map(self._codes.__getitem__, symbols))
            for pair in map(add, word, word[1:]):
                self._places[pair].append(index)
            self._words.append(f"{_EDGE}{word}{_EDGE}")
            self._weights.append(weight)
        self._counts = defaultdict(int, {pair: self._weigh(found) for pair, found in self._places.items()})

    def merges(self, min_frequency: int, reserved: Container[str] = ()) -> Iterator[tuple[str, str, str]]:
        """Each merge's two symbols and their join, which is never a reserved token."""
        counts = self._counts
        waiting = [self._entry(pair) for pair, count in counts.items() if count >= min_frequency]
        heapify(waiting)
        while waiting and len(self._symbols) < MAX_SYMBOLS:
            negated_count, _, pair = heappop(waiting)
            changed: Iterable[str] = (pair,)
            if counts[pair] == -negated_count:
                if (joined := self._joined(pair)) in reserved:
                    continue
                yield *self._halves(pair), joined
                changed = self._merge(pair, self._code_of(joined))
            for other in changed:
                if counts[other] >= min_frequency:
                    heappush(waiting, self._entry(other))

    def _merge(self, pair: str, code: str) -> list[str]:
        """Rewrites the words that hold the pair, and returns the pairs that this makes."""
        words = self._words
        before: defaultdict[str, list[int]] = defaultdict(list)
        after: defaultdict[str, list[int]] = defaultdict(list)
        for index in dict.fromkeys(self._places.pop(pair, ())):  # A long word is listed many times.
            parts = words[index].split(pair)
            if len(parts) == 2:
                head, tail = parts
                words[index] = f"{head}{code}{tail}"
                before[head[-1]].append(index)
                after[tail[0]].append(index)
            elif len(parts) > 2:
                words[index] = code.join(parts)
                for head, tail in pairwise(parts):
                    before[head[-1:]].append(index)
                    after[tail[:1]].append(index)
        # Where the pair follows itself, the neighbour is empty on both sides, and is counted once.
        moves = [(pair[::-1], code + code, before.pop(""))] if after.pop("", None) else []
        moves += [(left + pair[0], left + code, found) for left, found in before.items() if left != _EDGE]
        moves += [(pair[1] + right, code + right, found) for right, found in after.items() if right != _EDGE]
        for old, new, found in moves:
            weight = self._weigh(found)
            self._counts[old] -= weight
            self._counts[new] += weight
            self._places[new] += found
        self._counts[pair] = 0
        return [new for _, new, _ in moves]

    def _weigh(self, indexes: list[int]) -> int:
        return sum(map(self._weights.__getitem__, indexes))

    def _code_of(self, symbol: str) -> str:
        # A symbol can be made twice where the text spells out a mark such as </w>.
        if symbol not in self._codes:
            self._codes[symbol] = chr(len(self._symbols))
            self._symbols.append(symbol)
        return self._codes[symbol]

    def _halves(self, pair: str) -> tuple[str, str]:
        return self._symbols[ord(pair[0])], self._symbols[ord(pair[1])]

    def _joined(self, pair: str) -> str:
        left, right = self._halves(pair)
        return left + right[len(self._prefix) :]

    def _entry(self, pair: str) -> tuple[int, Any, str]:
        return -self._counts[pair], self._tie_key(pair), pair

    def _descending_strings(self, pair: str) -> bytes:
        left, right = self._halves(pair)
        return b"%s\xff%s\xff" % (left.encode().translate(_DESCENDING), right.encode().translate(_DESCENDING))

    def _length_then_string(self, pair: str) -> tuple[int, str]:
        joined = self._joined(pair)
        return len(joined), joined

    def _first_place(self, pair: str) -> tuple[int, int]:
        """The first word that holds the pair, and where. This changes only when the pair's count does."""
        index = next(index for index in sorted(set(self._places[pair])) if pair in self._words[index])
        later = pair[1] + self._words[index].partition(pair)[2]
        return index, -sum(len(self._symbols[ord(code)]) - len(self._prefix) for code in later)
