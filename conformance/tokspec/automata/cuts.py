"""A chain of pattern steps as one automaton, which says of each character what becomes of it.

Where a piece ends can depend on text far ahead, so the automaton guesses, and keeps the conditions under
which the guess is right. Exactly one run through a text reaches its end with every condition met.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tokspec.automata.threads import ALWAYS, ENDED, Conditions, History, Position, Reading, Thread, Threads
from tokspec_reference.pattern.program import END
from tokspec_reference.pattern.tree import Choice
from tokspec_reference.split import JOINED, PatternCut
from tokspec_reference.unicode.charset import CharSet

STARTS = -1
CONTINUES = -2
"""Fates: a character starts a piece or continues one. Any other fate is the step that drops it."""


_MOVE_WORK = 10


class Cut(NamedTuple):
    """What a pattern step is, apart from how it was written."""

    tree: Choice
    matches: str = "keep"
    unmatched: str = "drop"


def cut_of(step: PatternCut) -> Cut:
    return Cut(step.pattern.tree, *step.rules)


class _State(NamedTuple):
    position: Position | None = None
    """Inside a match, where its thread is."""
    conditions: Conditions = ALWAYS
    history: History = frozenset()
    rule: str = ""
    """The rule of the latest part: a match, or the text between two."""
    between: bool = False
    is_filled: bool = False
    """Whether the latest piece has a character yet."""

    def entering(self, rule: str, between: bool) -> "_State":
        is_filled = self.is_filled and (self.rule, rule) in JOINED
        return self._replace(rule=rule, between=between, is_filled=is_filled)


State = tuple[_State, ...]


class Move(NamedTuple):
    fate: int
    state: State
    branches: tuple[tuple[int, int], ...] = ()
    """Each step whose match starts at this character, with the branch that wins."""


class _Step:
    def __init__(self, cut: Cut, index: int, threads: Threads) -> None:
        self._cut, self._index, self._threads = cut, index, threads
        self._branches = [threads.add(branch) for branch in cut.tree.items]
        self.moves = cache(lambda state, block: list(self._moves(state, block)))
        self._attempts = cache(self._find_attempts)

    def _moves(self, state: _State, block: int) -> Iterator[Move]:
        self._threads.spend(_MOVE_WORK)
        reading, history = self._threads.read(state.history, block)
        if (carried := self._threads.carry(state.conditions, reading)) is None:
            return
        state = state._replace(conditions=carried, history=history)
        if state.position is None:
            yield from self._search(state, reading, after_match=False)
            return
        for position, conditions in self._threads.alternatives(self._threads.step(state.position, reading)):
            guess = state._replace(position=position, conditions=carried | conditions)
            if position == ENDED:
                yield from self._search(guess._replace(position=None), reading, after_match=True)
            else:
                yield self._take(guess)

    def _search(self, state: _State, reading: Reading, after_match: bool) -> Iterator[Move]:
        for branch, (position, conditions) in self._attempts(reading):
            guess = state._replace(conditions=state.conditions | conditions)
            if position != ENDED:
                move = self._take(guess.entering(self._cut.matches, False)._replace(position=position))
                yield move._replace(branches=((self._index, branch),))
                continue
            if branch < len(self._branches) and not after_match:
                guess = guess.entering(self._cut.matches, False)
            yield self._take(guess if guess.between else guess.entering(self._cut.unmatched, True))

    def _find_attempts(self, reading: Reading) -> list[tuple[int, Thread]]:
        """Each way that a match could start here, by branch. After the last branch comes no match at all."""
        branch_of: dict[Thread, int] = {}
        for branch, start in enumerate(self._branches):
            for thread in self._threads.step(start, reading):
                branch_of.setdefault(thread, branch)
        branch_of.setdefault(Thread(ENDED), len(self._branches))
        guesses = self._threads.alternatives(list(branch_of))
        return list(zip(branch_of.values(), guesses, strict=False))

    def _take(self, state: _State) -> Move:
        self._threads.spend(_MOVE_WORK + len(state.conditions))
        fate = self._index if state.rule == "drop" else CONTINUES if state.is_filled else STARTS
        return Move(fate, (state._replace(is_filled=True),))


class Chain:
    def __init__(self, cuts: Sequence[Cut], blocks: Sequence[CharSet]) -> None:
        self.threads = Threads(blocks)
        self._steps = [_Step(cut, index, self.threads) for index, cut in enumerate(cuts or [_WHOLE])]
        self.start: State = (_State(),) * len(self._steps)
        self.moves = cache(self._moves)
        self.can_end = cache(self._can_end)

    def _moves(self, state: State, block: int) -> list[Move]:
        """The state may be that of the last few steps alone."""
        step, inner, found = self._steps[-len(state)], state[1:], []
        for move in step.moves(state[0], block):
            # The later steps see one piece at a time, so for them the text ends wherever a piece does.
            if not inner:
                found.append(move)
            elif move.fate == CONTINUES or self.can_end(inner):
                fresh = self.start[: len(inner)]
                later = [Move(move.fate, fresh)]
                if move.fate < 0:
                    later = self.moves(inner if move.fate == CONTINUES else fresh, block)
                found += (Move(m.fate, move.state + m.state, move.branches + m.branches) for m in later)
        self.threads.spend(1 + len(found))
        return found

    def _can_end(self, state: State) -> bool:
        return all(step.moves(own, END) for step, own in zip(self._steps[-len(state) :], state, strict=True))


_WHOLE = Cut(Choice(()), "keep", "keep")
"""No step at all: the text is one piece."""
