"""Decides whether two chains of pattern steps give every character of every text the same fate."""

from collections.abc import Iterator, Sequence

from tokspec.automata.alphabet import Alphabet
from tokspec.automata.cuts import Chain, Cut, State
from tokspec.automata.reach import Search, within_reach

_Pair = tuple[State, State, bool]


def differing_texts(first: Sequence[Cut], second: Sequence[Cut]) -> Iterator[str]:
    """Texts that the two cut in different places, a shortest first. There is one unless they always agree."""
    with within_reach():
        alphabet = Alphabet(cut.tree for cut in (*first, *second))
        left, right = Chain(first, alphabet.blocks), Chain(second, alphabet.blocks)

        def moves(pair: _Pair) -> Iterator[tuple[int, _Pair]]:
            for block in range(len(alphabet.blocks)):
                ones, others = left.moves(pair[0], block), right.moves(pair[1], block)
                left.threads.spend(1 + len(ones) * len(others))
                for one in ones:
                    for other in others:
                        # Which step drops a character makes no difference.
                        differ = pair[2] or min(one.fate, 0) != min(other.fate, 0)
                        yield block, (one.state, other.state, differ)

        search = Search((left.start, right.start, False), moves)
        for pair in search:
            if pair[2] and left.can_end(pair[0]) and right.can_end(pair[1]):
                yield alphabet.spell(search.path(pair))
