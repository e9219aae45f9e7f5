"""A pattern as numbered instructions over character blocks, with its counts written out."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence as Items
from functools import cache
from typing import NamedTuple

from tokspec_reference.errors import PatternError
from tokspec_reference.pattern.tree import Atomic, Chars, Choice, Look, Node, Repeat, Sequence
from tokspec_reference.unicode.charset import CharSet

MAX_INSTRUCTIONS = 100_000


class Take(NamedTuple):
    blocks: frozenset[int]
    then: int


class Fork(NamedTuple):
    options: tuple[int, ...]


class Leave(NamedTuple):
    """The way out of a possessive repeat of one class: open only if the next character is not in it."""

    blocks: frozenset[int]
    then: int


class Peek(NamedTuple):
    body: int
    look: Look
    then: int


class Commit(NamedTuple):
    """Only the first way in which the body matches goes on."""

    body: int
    then: int


Instruction = Take | Fork | Leave | Peek | Commit

DONE = 0
"""Where the pattern, a lookaround's body and an atomic group's body all finish."""
END = -1
"""Stands in for a block at the end of the text."""


class Program:
    def __init__(self, blocks: Items[CharSet]) -> None:
        """No class of a pattern that is added may separate the characters of a block."""
        self.instructions: list[Instruction] = [Fork(())]
        self._by_first = sorted(range(len(blocks)), key=lambda index: blocks[index].first())
        self._firsts = [blocks[index].first() for index in self._by_first]
        self.blocks_of = cache(self._blocks_of)
        self.sure = {DONE}
        """The instructions from which a match follows, whatever the rest of the text."""

    def add(self, node: Node, then: int = DONE) -> int:
        """The instruction that matches the node and goes on to `then`."""
        match node:
            case Chars(members):
                return self._append(Take(self.blocks_of(members), then))
            case Sequence(items):
                for item in reversed(items):
                    then = self.add(item, then)
                return then
            case Choice(items):
                options = tuple(self.add(item, then) for item in items)
                return self._append(Fork(options), not self.sure.isdisjoint(options))
            case Atomic(Repeat(Chars() as body, least, most, "greedy")):
                return self._repeat(Repeat(body, least, most, "possessive"), then)
            case Atomic(body):
                start = self.add(body)
                return self._append(Commit(start, then), {start, then} <= self.sure)
            case Look(body):
                return self._append(Peek(self.add(body), node, then))
            case Repeat(body, least, most, "possessive") if not isinstance(body, Chars):
                return self.add(Atomic(Repeat(body, least, most)), then)
            case Repeat():
                return self._repeat(node, then)

    def _repeat(self, node: Repeat, then: int) -> int:
        out, is_sure = then, then in self.sure
        if node.mode == "possessive" and isinstance(node.body, Chars):
            out = self._append(Leave(self.blocks_of(node.body.members), then))

        def fork(again: int) -> Fork:
            return Fork((out, again) if node.mode == "lazy" else (again, out))

        start, required = then, node.least
        if node.most is None:
            start = self._append(Fork(()), is_sure)
            again = self.add(node.body, start)
            self.instructions[start] = fork(again)
            if required:
                start, required = again, required - 1
        else:
            for _ in range(node.most - node.least):
                start = self._append(fork(self.add(node.body, start)), is_sure)
        for _ in range(required):
            start = self.add(node.body, start)
        return start

    def _blocks_of(self, members: CharSet) -> frozenset[int]:
        firsts = self._firsts
        runs = (slice(bisect_left(firsts, low), bisect_right(firsts, high)) for low, high in members.ranges)
        return frozenset(index for run in runs for index in self._by_first[run])

    def _append(self, instruction: Instruction, is_sure: bool = False) -> int:
        number = len(self.instructions)
        if number >= MAX_INSTRUCTIONS:
            raise PatternError(
                f"with its counts written out, the pattern has over {MAX_INSTRUCTIONS:,} parts"
            )
        self.instructions.append(instruction)
        if is_sure:
            self.sure.add(number)
        return number
