"""A pattern as numbered instructions over character blocks, with its counts written out."""

from collections.abc import Sequence as Items
from typing import NamedTuple

from tokspec.automata.reach import MAX_INSTRUCTIONS, BeyondReach
from tokspec_reference.pattern.tree import Atomic, Chars, Choice, Look, Node, Repeat, Sequence, walk
from tokspec_reference.unicode.charset import CharSet


class Take(NamedTuple):
    blocks: frozenset[int]
    then: int


class Fork(NamedTuple):
    options: tuple[int, ...]


class Peek(NamedTuple):
    body: int
    behind: bool
    negated: bool
    then: int


class Commit(NamedTuple):
    """Only the first way in which the body matches goes on."""

    body: int
    then: int


Instruction = Take | Fork | Peek | Commit

DONE = 0
"""Where the pattern, a lookaround's body and an atomic group's body all finish."""


class Program:
    def __init__(self, blocks: Items[CharSet]) -> None:
        self.instructions: list[Instruction] = [Fork(())]
        self.lookbehinds: dict[Node, int] = {}
        self._firsts = [block.first() for block in blocks]
        self._blocks_of: dict[CharSet, frozenset[int]] = {}

    def add(self, node: Node, then: int = DONE) -> int:
        """The instruction that matches the node and goes on to `then`."""
        match node:
            case Chars(members):
                if members not in self._blocks_of:
                    inside = (index for index, first in enumerate(self._firsts) if first in members)
                    self._blocks_of[members] = frozenset(inside)
                return self._append(Take(self._blocks_of[members], then))
            case Sequence(items):
                for item in reversed(items):
                    then = self.add(item, then)
                return then
            case Choice(items):
                return self._append(Fork(tuple(self.add(item, then) for item in items)))
            case Atomic(body):
                return self._append(Commit(self.add(body), then))
            case Look(body, behind, negated):
                start = self._lookbehind(body) if behind else self.add(body)
                return self._append(Peek(start, behind, negated, then))
            case Repeat(body, least, most, "possessive"):
                return self.add(Atomic(Repeat(body, least, most)), then)
            case Repeat():
                return self._repeat(node, then)

    def _repeat(self, node: Repeat, then: int) -> int:
        def fork(again: int) -> Fork:
            return Fork((then, again) if node.mode == "lazy" else (again, then))

        start, required = then, node.least
        if node.most is None:
            start = self._append(Fork(()))
            again = self.add(node.body, start)
            self.instructions[start] = fork(again)
            if required:
                start, required = again, required - 1
        else:
            for _ in range(node.most - node.least):
                start = self._append(fork(self.add(node.body, start)))
        for _ in range(required):
            start = self.add(node.body, start)
        return start

    def _lookbehind(self, body: Node) -> int:
        for node in walk(body):
            if isinstance(node, Look | Atomic) or (isinstance(node, Repeat) and node.mode == "possessive"):
                raise BeyondReach("a lookbehind holds an anchor, a lookaround or an atomic part")
        if body not in self.lookbehinds:
            self.lookbehinds[body] = self.add(body)
        return self.lookbehinds[body]

    def _append(self, instruction: Instruction) -> int:
        if len(self.instructions) >= MAX_INSTRUCTIONS:
            raise BeyondReach(
                f"the pattern has more than {MAX_INSTRUCTIONS:,} parts, with counts written out"
            )
        self.instructions.append(instruction)
        return len(self.instructions) - 1
