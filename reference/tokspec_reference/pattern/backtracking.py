"""Refuses patterns on which a backtracking engine could take more than quadratic time.

Such an engine is slow when it reaches the same point of the pattern, at the same place in the text, in many
ways: `(a+)+b` has 2ⁿ ways through n letters, and `a*a*b` has n. So the ways are counted, over all texts. A
way that has come to where the match is sure is never taken back, and counting starts afresh there. That is
why `(a+)+` passes. Where the count is not exact, it is too high.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import inf

from tokspec_reference.errors import PatternError
from tokspec_reference.pattern.program import DONE, END, Commit, Fork, Leave, Peek, Program, Take
from tokspec_reference.pattern.tree import (
    ANY,
    Chars,
    Choice,
    Look,
    Node,
    Pattern,
    Repeat,
    classes,
    walk,
    width,
)
from tokspec_reference.unicode.charset import partition

MAX_WAYS = 64
MAX_STEPS = 200_000

_Point = tuple[int, ...]
"""An instruction, then what follows each atomic group around it."""
_Ways = frozenset[tuple[_Point, int]]

_BACK = -1
"""What follows a lookaround's body: nothing, since the engine goes back to where it was."""
_FIX = "Let only one part match each character, or make a repeat of one class possessive, as in a++."


def refuse_slow(pattern: Pattern) -> None:
    branches = zip(pattern.branches, pattern.tree.items, strict=True)
    doubtful = {source: branch for source, branch in branches if not _has_one_way(branch)}
    if not doubtful:
        return
    counter = _WayCounter(Choice(tuple(doubtful.values())))
    for source, branch in doubtful.items():
        try:
            counter.check(branch)
        except PatternError as error:
            shown = source if len(source) <= 60 else source[:59] + "…"
            raise PatternError(f"the branch `{shown}` could backtrack for too long: {error}") from None


def _has_one_way(branch: Node) -> bool:
    forks = [node for node in walk(branch) if isinstance(node, Choice | Repeat)]
    return not forks or (
        len(forks) == 1 and isinstance(forks[0], Repeat) and isinstance(forks[0].body, Chars)
    )


class _WayCounter:
    def __init__(self, tree: Node) -> None:
        blocks = partition(classes(tree))
        self._program = Program(blocks)
        self._anything = frozenset([END, *range(len(blocks))])
        self._whole_text = (self._program.add(Repeat(ANY, 0, None)), _BACK)
        self._steps = 0
        for members in classes(tree):
            self._spend(len(self._program.blocks_of(members)) // 4)

    def check(self, branch: Node) -> None:
        waiting = [_afresh((self._program.add(branch),))]
        seen = set(waiting)
        while waiting:
            following = set(self._following(waiting.pop())) - seen
            seen |= following
            # The text with the most ways is followed first, so that a refusal comes quickly.
            waiting += sorted(following, key=lambda ways: sum(count for _, count in ways))

    def _following(self, ways: _Ways) -> Iterator[_Ways]:
        """The ways after one more character, for each block; and each place where counting starts afresh."""
        visits = Counter[_Point]()
        by_block: defaultdict[int, Counter[_Point]] = defaultdict(Counter)
        waiting = [(point, self._anything, count) for point, count in ways]
        while waiting:
            point, allowed, count = waiting.pop()
            self._spend(1)
            if self._program.sure.issuperset(point) and ways != _afresh(point):
                yield _afresh(point)
                continue
            visits[point] += count
            if visits[point] > MAX_WAYS:
                raise PatternError(f"it can match the same text in more than {MAX_WAYS} ways. {_FIX}")
            if point[0] != _BACK and isinstance(take := self._program.instructions[point[0]], Take):
                self._spend(len(take.blocks) // 4)
                for block in take.blocks & allowed:
                    by_block[block][take.then, *point[1:]] += count
            elif point[0] != _BACK:
                waiting += ((to, still, count) for to, still in self._moves(point, allowed) if still)
        yield from (frozenset(counts.items()) for counts in by_block.values())

    def _moves(self, point: _Point, allowed: frozenset[int]) -> list[tuple[_Point, frozenset[int]]]:
        """Where a way goes without taking a character, and what the next character can then be."""
        rest = point[1:]
        if point[0] == DONE:
            return [(rest, allowed)] if rest else []
        match self._program.instructions[point[0]]:
            case Fork(options):
                return [((option, *rest), allowed) for option in options]
            case Commit(body, then):
                return [((body, then, *rest), allowed)]
            case Leave(blocks, then):
                return [((then, *rest), self._narrowed(allowed, blocks, True))]
            case Peek(_, Look(Chars(members), False, negated), then):
                return [((then, *rest), self._narrowed(allowed, self._program.blocks_of(members), negated))]
            case Peek(_, Look(Chars()), then):
                return [((then, *rest), allowed)]
            case Peek(body, look, then):
                # A lookbehind of any length may read all of the text, each time that it is met.
                scan = [(self._whole_text, allowed)] if look.behind and width(look.body)[1] == inf else []
                return [((then, *rest), allowed), ((body, _BACK), self._anything), *scan]
        return []

    def _narrowed(self, allowed: frozenset[int], blocks: frozenset[int], negated: bool) -> frozenset[int]:
        self._spend(len(allowed) // 50)
        return allowed - blocks if negated else allowed & blocks

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise PatternError(f"{MAX_STEPS:,} steps did not show that the pattern is quick. {_FIX}")


def _afresh(point: _Point) -> _Ways:
    return frozenset([(point, 1)])
