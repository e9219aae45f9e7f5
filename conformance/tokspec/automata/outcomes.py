"""Everything that a chain of pattern steps does on some text, with a shortest text for each."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from tokspec.automata.alphabet import Alphabet
from tokspec.automata.cuts import CONTINUES, STARTS, Chain, Cut, Move, State
from tokspec.automata.reach import Path, Search, within_reach
from tokspec_reference.unicode.charset import CharSet


class Outcome(NamedTuple):
    """What happens to a character of a block, between the texts before and after it."""

    before: Path
    block: int
    after: Path
    move: Move


class Outcomes:
    @within_reach()
    def __init__(self, cuts: Sequence[Cut], apart: Iterable[CharSet] = ()) -> None:
        self.alphabet = Alphabet((cut.tree for cut in cuts), apart)
        chain, blocks = Chain(cuts, self.alphabet.blocks), range(len(self.alphabet.blocks))
        forwards = Search(chain.start, lambda s: ((b, m.state) for b in blocks for m in chain.moves(s, b)))
        states = list(forwards)
        edges = [(state, b, move) for state in states for b in blocks for move in chain.moves(state, b)]
        # A guess that no text bears out is no outcome, so the ends of texts are searched from as well.
        arrivals: defaultdict[State, list[tuple[int, State]]] = defaultdict(list)
        arrivals[()] = [(0, state) for state in states if chain.can_end(state)]
        for state, block, move in edges:
            arrivals[move.state].append((block, state))
        backwards = Search[State]((), arrivals.__getitem__)
        endings = {state: backwards.path(state)[:0:-1] for state in backwards}
        beginnings = {state: forwards.path(state) for state in states}
        self._edges = [(state, block, move) for state, block, move in edges if move.state in endings]
        found = (Outcome(beginnings[state], b, endings[move.state], move) for state, b, move in self._edges)
        self._outcomes = sorted(found, key=lambda outcome: len(outcome.before) + len(outcome.after))

    def __iter__(self) -> Iterator[Outcome]:
        """Those with the shortest texts come first."""
        return iter(self._outcomes)

    def text(self, outcome: Outcome, character: str = "") -> str:
        spell = self.alphabet.spell
        return spell(outcome.before) + (character or spell((outcome.block,))) + spell(outcome.after)

    def fits_in_a_piece(self, text: str) -> bool:
        """Whether some piece of some text holds this text."""
        states = None
        for block in self.alphabet.path(text):
            states = self._inside(states, block)
        return states is None or bool(states)

    @cached_property
    def _inside(self) -> Callable[[frozenset[int] | None, int], frozenset[int]]:
        """The states after one more character of a piece. None stands for anywhere, before any."""
        numbers: dict[State, int] = {}
        targets: defaultdict[tuple[int | None, int], set[int]] = defaultdict(set)
        for state, block, move in self._edges:
            source, target = (numbers.setdefault(end, len(numbers)) for end in (state, move.state))
            if move.fate in (STARTS, CONTINUES):
                targets[None, block].add(target)
            if move.fate == CONTINUES:
                targets[source, block].add(target)

        @cache
        def inside(states: frozenset[int] | None, block: int) -> frozenset[int]:
            sources: Iterable[int | None] = [None] if states is None else states
            return frozenset(target for source in sources for target in targets.get((source, block), ()))

        return inside
