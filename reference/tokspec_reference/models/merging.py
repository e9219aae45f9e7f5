"""The merge loop of BPE: join the best-ranked neighbours, until none is left.

    l o w e r   ->   lo w e r   ->   low e r   ->   low er

`ranks` is keyed by left + separator + right. A right symbol loses its first `skip` characters, its
continuation prefix, when it is joined on.
"""

from collections.abc import Mapping
from heapq import heapify, heappop, heappush
from itertools import pairwise, repeat

NEVER = 1 << 32
_LONG = 100


def merge(
    symbols: list[str], ranks: Mapping[str, int], separator: str, skip: int, leftmost: bool
) -> list[str]:
    rank_of = ranks.get
    pairs = list(map(rank_of, map(separator.join, pairwise(symbols)), repeat(NEVER)))
    if len(pairs) > _LONG or not leftmost:
        return _merge_by_heap(symbols, pairs, ranks, separator, skip, leftmost)
    while pairs and (best := min(pairs)) != NEVER:
        index = pairs.index(best)
        right = symbols.pop(index + 1)
        joined = symbols[index] = symbols[index] + (right[skip:] if skip else right)
        del pairs[index]
        if index:
            pairs[index - 1] = rank_of(f"{symbols[index - 1]}{separator}{joined}", NEVER)
        if index < len(pairs):
            pairs[index] = rank_of(f"{joined}{separator}{symbols[index + 1]}", NEVER)
    return symbols


def _merge_by_heap(
    symbols: list[str], pairs: list[int], ranks: Mapping[str, int], separator: str, skip: int, leftmost: bool
) -> list[str]:
    """The same in n log n, for long pieces."""
    count = len(symbols)
    before, after = list(range(-1, count)), list(range(1, count + 1))
    pairs.append(NEVER)
    # One integer holds a rank and a position, which makes the heap much faster than tuples would.
    order = range(count) if leftmost else range(count - 1, -1, -1)
    waiting = [rank * count + place for place, rank in zip(order, pairs, strict=False) if rank != NEVER]
    heapify(waiting)
    while waiting:
        rank, place = divmod(heappop(waiting), count)
        index = order[place]
        if pairs[index] != rank:
            continue
        right = after[index]
        symbols[index] += symbols[right][skip:]
        symbols[right], pairs[right], pairs[index] = "", NEVER, NEVER
        after[index] = after[right]
        before[after[index]] = index
        for left in (before[index], index):
            if left >= 0 and after[left] < count:
                pairs[left] = rank = ranks.get(f"{symbols[left]}{separator}{symbols[after[left]]}", NEVER)
                if rank != NEVER:
                    heappush(waiting, rank * count + order[left])
    return list(filter(None, symbols))
