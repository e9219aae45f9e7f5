"""Runs a program a character at a time, on all of its ways at once and in their order of priority.

A lookahead cannot be judged when it is met, so a thread carries it along as a *condition* on the rest of
the text. An atomic group works alike: each way through it has the condition that the earlier ways fail.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from tokspec.automata.reach import MAX_WORK, BeyondReach
from tokspec_reference.pattern.program import DONE, Commit, Fork, Leave, Peek, Program, Take
from tokspec_reference.pattern.tree import Atomic, Look, Node, Repeat, walk
from tokspec_reference.unicode.charset import CharSet

ENDED = -1
"""The position of a thread whose match ended before the character that was just read."""

Position = int | tuple["Position", int]
"""An instruction, or a position inside an atomic group together with what follows the group."""


class Condition(NamedTuple):
    """That one of the threads matches the rest of the text, or that none does."""

    wanted: bool
    threads: frozenset["Thread"]


Conditions = frozenset[Condition]
ALWAYS: Conditions = frozenset()


class Thread(NamedTuple):
    position: Position
    conditions: Conditions = ALWAYS


class Reading(NamedTuple):
    block: int
    behind: frozenset[int]
    """The lookbehinds whose body matches up to here."""


History = frozenset[tuple[int, Position]]
"""How far each lookbehind has got, from every earlier place in the text."""


class Threads:
    def __init__(self, blocks: Sequence[CharSet]) -> None:
        self._program = Program(blocks)
        self._lookbehinds: dict[Node, int] = {}
        self._work = 0
        self.step = cache(self._step)
        self.carry = cache(self._carry)
        self.read = cache(self._read)

    def add(self, tree: Node) -> int:
        """Where the pattern starts. Every pattern must be added before any text is read."""
        for node in walk(tree):
            if isinstance(node, Look) and node.behind and node.body not in self._lookbehinds:
                if any(map(_looks_or_commits, walk(node.body))):
                    raise BeyondReach("a lookbehind holds an anchor, a lookaround or an atomic part")
                self._lookbehinds[node.body] = self._program.add(node.body)
        return self._program.add(tree)

    def advance(self, threads: Iterable[Thread], reading: Reading) -> tuple[Thread, ...]:
        """What becomes of the threads, in order, without those that can no longer win."""
        following: dict[Thread, None] = {}
        for position, conditions in threads:
            if (carried := self.carry(conditions, reading)) is not None:
                for thread in self._under(carried, self.step(position, reading)):
                    following[thread] = None
                    if self._wins(thread):
                        return tuple(following)
        return tuple(following)

    def alternatives(self, threads: Sequence[Thread]) -> list[Thread]:
        """Each thread on the condition that those before it fail. At most one then holds on any text."""
        found: list[Thread] = []
        earlier_fail = ALWAYS
        for thread in threads:
            found += self._under(earlier_fail, [thread])
            self.spend(len(earlier_fail))
            if (fails := self.require(False, [thread])) is None:
                break
            earlier_fail |= fails
        return found

    def require(self, wanted: bool, threads: Sequence[Thread]) -> Conditions | None:
        """The conditions that one of the threads matches, or that none does. None if that cannot be."""
        if any(map(self._wins, threads)):
            return ALWAYS if wanted else None
        if wanted:
            return frozenset([Condition(True, frozenset(threads))]) if threads else None
        return frozenset(Condition(False, frozenset([thread])) for thread in threads)

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise BeyondReach(f"the automaton takes more than {MAX_WORK:,} steps to build")

    def _step(self, position: Position, reading: Reading) -> tuple[Thread, ...]:
        if position in (DONE, ENDED):
            return (Thread(ENDED),)
        if isinstance(position, tuple):
            return self._commit(*position, reading)
        match self._program.instructions[position]:
            case Take(blocks, then):
                return (Thread(then),) if reading.block in blocks else ()
            case Fork(options):
                self.spend(len(options))
                return self.advance(map(Thread, options), reading)
            case Commit(body, then):
                return self._commit(body, then, reading)
            case Leave(blocks, then):
                return () if reading.block in blocks else self.step(then, reading)
            case Peek(_, look, then) if look.behind:
                holds = self._lookbehinds[look.body] in reading.behind
                return self.step(then, reading) if holds != look.negated else ()
            case Peek(body, look, then):
                conditions = self.require(not look.negated, self.step(body, reading))
                return () if conditions is None else tuple(self._under(conditions, self.step(then, reading)))

    def _commit(self, inside: Position, then: int, reading: Reading) -> tuple[Thread, ...]:
        following: list[Thread] = []
        for position, conditions in self.alternatives(self.step(inside, reading)):
            if position == ENDED:
                following += self._under(conditions, self.step(then, reading))
            else:
                following.append(Thread(then if position == DONE else (position, then), conditions))
        return tuple(following)

    def _carry(self, conditions: Conditions, reading: Reading) -> Conditions | None:
        """The conditions on the text after this character; None if one is now broken."""
        carried: set[Condition] = set()
        self.spend(len(conditions))
        for wanted, threads in conditions:
            if (left := self.require(wanted, self.advance(threads, reading))) is None:
                return None
            carried |= left
        return frozenset(carried)

    def _read(self, history: History, block: int) -> tuple[Reading, History]:
        live = [*history, *((body, body) for body in self._lookbehinds.values())]
        reading = Reading(block, frozenset(body for body, position in live if self._is_sure(position)))
        return reading, frozenset((body, then) for body, at in live for then in self._takes(at, block))

    def _takes(self, position: Position, block: int) -> set[int]:
        """Every way on through a lookbehind's body, whatever its priority."""
        assert isinstance(position, int)
        waiting, seen, found = [position], {position}, set()
        while waiting:
            self.spend(1)
            match self._program.instructions[waiting.pop()]:
                case Take(blocks, then) if block in blocks:
                    found.add(then)
                case Fork(options):
                    waiting += set(options) - seen
                    seen.update(options)
        return found

    def _is_sure(self, position: Position) -> bool:
        if isinstance(position, tuple):
            return all(map(self._is_sure, position))
        return position == ENDED or position in self._program.sure

    def _wins(self, thread: Thread) -> bool:
        return not thread.conditions and self._is_sure(thread.position)

    def _under(self, conditions: Conditions, threads: Sequence[Thread]) -> Sequence[Thread]:
        self.spend(len(threads))
        return [Thread(position, own | conditions) for position, own in threads] if conditions else threads


def _looks_or_commits(node: Node) -> bool:
    return isinstance(node, Look | Atomic) or (isinstance(node, Repeat) and node.mode == "possessive")
