"""The limits of the automata, and the search that stays within them."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from tokspec_reference.errors import PatternError

MAX_STATES = 20_000
MAX_WORK = 1_000_000

State = TypeVar("State", bound=Hashable)
Path = tuple[int, ...]
"""A text, as the index of each character's block."""


class BeyondReach(Exception):
    """No automaton is built. The message names the construct or the limit."""


@contextmanager
def within_reach() -> Iterator[None]:
    """Gives the limits that lie outside the automata the same exception."""
    try:
        yield
    except PatternError as error:
        raise BeyondReach(str(error)) from None
    except RecursionError:
        raise BeyondReach("the pattern has too many optional parts in a row") from None


class Search(Iterable[State]):
    """The states that can be reached, nearest first."""

    def __init__(self, start: State, moves: Callable[[State], Iterable[tuple[int, State]]]) -> None:
        self._start, self._moves = start, moves
        self._arrivals: dict[State, tuple[State, int] | None] = {start: None}

    def __iter__(self) -> Iterator[State]:
        waiting = deque([self._start])
        yield self._start
        while waiting:
            state = waiting.popleft()
            for block, following in self._moves(state):
                if following not in self._arrivals:
                    if len(self._arrivals) >= MAX_STATES:
                        raise BeyondReach(f"the automaton has more than {MAX_STATES:,} states")
                    self._arrivals[following] = state, block
                    waiting.append(following)
                    yield following

    def path(self, state: State) -> Path:
        """A shortest way to a state that the search has given."""
        blocks = []
        while arrival := self._arrivals[state]:
            state, block = arrival
            blocks.append(block)
        return tuple(reversed(blocks))
