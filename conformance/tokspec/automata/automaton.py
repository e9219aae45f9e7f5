"""The deterministic automaton of a pattern's first match, from the start of a text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tokspec.automata.reach import BeyondReach, Path, Search, within_reach
from tokspec.automata.threads import ENDED, History, Thread, Threads
from tokspec_reference.pattern.program import DONE
from tokspec_reference.pattern.tree import Node
from tokspec_reference.unicode.charset import CharSet

__all__ = ["Automaton", "BeyondReach", "first_match_automaton"]

_State = tuple[tuple[Thread, ...], History]


@dataclass(frozen=True)
class Automaton:
    transitions: Sequence[Sequence[int | None]]
    """By state and block: the next state, or None once the match is decided. State 0 is the start."""

    def paths(self) -> list[Path]:
        """For each state, a shortest text that reaches it, as block indexes."""

        def moves(state: int) -> Iterator[tuple[int, int]]:
            return ((block, to) for block, to in enumerate(self.transitions[state]) if to is not None)

        search = Search(0, moves)
        return [search.path(state) for state in sorted(search)]


@within_reach()
def first_match_automaton(tree: Node, blocks: Sequence[CharSet]) -> Automaton:
    """No class of the pattern may separate the characters of a block."""
    threads = Threads(blocks)
    rows: dict[_State, dict[int, _State]] = {}

    def moves(state: _State) -> Iterator[tuple[int, _State]]:
        rows[state] = {}
        for block in range(len(blocks)):
            threads.spend(len(state[0]))
            reading, history = threads.read(state[1], block)
            following = threads.advance(state[0], reading)
            # A match that is sure and over only waits to see whether a better one comes.
            if following[-1:] in ((Thread(DONE),), (Thread(ENDED),)):
                following = following[:-1]
            if following:
                rows[state][block] = following, history
        yield from rows[state].items()

    start: _State = (Thread(threads.add(tree)),), frozenset()
    numbers = {state: number for number, state in enumerate(Search(start, moves))}
    return Automaton(
        [[numbers[row[b]] if b in row else None for b in range(len(blocks))] for row in rows.values()]
    )
