"""The merge loop of BPE: join the best-ranked neighbours, until none is left.

    l o w e r   ->   lo w e r   ->   low e r   ->   low er

`ranks` is keyed by left + separator + right. A right symbol loses its first `skip` characters, its
continuation prefix, when it is joined on.
"""

from collections.abc import Mapping
from heapq import heappop, heappush
from itertools import pairwise

NEVER = 1 << 62
_LONG = 48


def merge(
    symbols: list[str], ranks: Mapping[str, int], separator: str, skip: int, leftmost: bool
) -> list[str]:
    pairs = [ranks.get(f"{left}{separator}{right}", NEVER) for left, right in pairwise(symbols)]
    if len(pairs) > _LONG or not leftmost:
        return _merge_rank_by_rank(symbols, pairs, ranks, separator, skip, leftmost)
    while True:
        best = NEVER
        for rank in pairs:  # On a short list, this is faster than `min`.
            if rank < best:
                best = rank
        if best == NEVER:
            return symbols
        index = pairs.index(best)
        right = symbols.pop(index + 1)
        joined = symbols[index] = symbols[index] + (right[skip:] if skip else right)
        del pairs[index]
        if index:
            pairs[index - 1] = ranks.get(f"{symbols[index - 1]}{separator}{joined}", NEVER)
        if index < len(pairs):
            pairs[index] = ranks.get(f"{joined}{separator}{symbols[index + 1]}", NEVER)


def _merge_rank_by_rank(
    symbols: list[str], pairs: list[int], ranks: Mapping[str, int], separator: str, skip: int, leftmost: bool
) -> list[str]:
    """The same for long pieces, without a search for each merge: places wait in a list for each rank."""
    count = len(symbols)
    before, after = list(range(-1, count)), list(range(1, count + 1))
    # The last entry also serves as the pair to the left of the first symbol.
    pairs.append(NEVER)
    waiting: dict[int, list[int]] = {}
    turns: list[int] = []

    def wait(index: int) -> None:
        if (rank := pairs[index]) in waiting:
            waiting[rank].append(index)
        elif rank != NEVER:
            waiting[rank] = [index]
            heappush(turns, rank)

    for index in range(count):
        wait(index)
    while turns:
        turn = heappop(turns)
        for index in sorted(waiting.pop(turn), reverse=not leftmost):
            if pairs[index] != turn:
                continue
            # A new symbol's own pairs come before the rest of this turn, unless they rank behind it.
            while pairs[index] <= turn:
                start, gone = index, after[index]
                joined = symbols[start] = symbols[start] + symbols[gone][skip:]
                symbols[gone], pairs[gone], pairs[start] = "", NEVER, NEVER
                left, right = before[start], after[gone]
                after[start], before[right] = right, start
                if left >= 0:
                    pairs[left] = ranks.get(f"{symbols[left]}{separator}{joined}", NEVER)
                if right < count:
                    pairs[start] = ranks.get(f"{joined}{separator}{symbols[right]}", NEVER)
                if pairs[left] < pairs[start] or (leftmost and pairs[left] == pairs[start]):
                    index = left
            wait(left)
            wait(start)
    return list(filter(None, symbols))
