import random
from itertools import pairwise, product

import pytest

from tokspec_reference.models.merging import merge


def merged_by_definition(symbols, ranks, separator, leftmost):
    while joinable := [
        (ranks[key], index if leftmost else -index)
        for index, key in enumerate(map(separator.join, pairwise(symbols)))
        if key in ranks
    ]:
        index = abs(min(joinable)[1])
        symbols[index : index + 2] = [symbols[index] + symbols[index + 1]]
    return symbols


@pytest.mark.parametrize("leftmost", [True, False])
@pytest.mark.parametrize("separator", ["", " "])
def test_short_and_long_pieces_merge_as_defined_with_ties_and_ranks_in_any_order(separator, leftmost):
    chooser = random.Random(0)
    texts = ["".join(letters) for size in (1, 2, 3) for letters in product("ab", repeat=size)]
    for _ in range(300):
        keys, levels = sorted(set(map(separator.join, product(texts, repeat=2)))), chooser.choice([2, 5, 500])
        ranks = {key: chooser.randrange(levels) for key in keys if chooser.random() < 0.7}
        piece = chooser.choices(chooser.choice(["ab", "aaab"]), k=chooser.choice([0, 1, 9, 60, 130]))
        expected = merged_by_definition(list(piece), ranks, separator, leftmost)
        assert merge(piece, ranks, separator, 0, leftmost) == expected
