"""A cause is named only if the changed reference reproduces the finding and breaks no case that agreed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from tokspec.cases.material import spread
from tokspec.diagnosis.evidence import Witness
from tokspec.diagnosis.reach import Reach
from tokspec.diagnosis.variant import Hypothesis, Variant
from tokspec.running.trial import Trial
from tokspec_reference.errors import TokspecError

_SAMPLE = 300
_SHORT = 12
_GLANCE_CHARACTERS = 6_000
MIN_PRECISION = 0.75
"""Of the short divergences that a hypothesis changes, the share it must get right. Others have two causes."""


@dataclass
class Candidate:
    before: Variant
    hypothesis: Hypothesis
    variant: Variant
    score: int = 0

    @cached_property
    def reach(self) -> Reach:
        return Reach(self.before, self.hypothesis, self.variant)


def reproduces(variant: Variant, witness: Witness) -> bool:
    return bool(variant.answer(witness.op, witness.mode, witness.item) == witness.actual)


def candidates(
    current: Variant,
    hypotheses: Iterable[Hypothesis],
    shrunk: Sequence[Witness],
    remaining: Sequence[Witness],
) -> list[Candidate]:
    """The hypotheses that reproduce a shrunk text, best first; among equals, in the order given."""
    sample = [*shrunk, *spread([witness for witness in remaining if len(witness.item) < 300], _SAMPLE)]
    predicted = [current.answer(w.op, w.mode, w.item) for w in sample]
    found = []
    for hypothesis in hypotheses:
        try:
            variant = current.assuming(hypothesis)
            if not any(reproduces(variant, witness) for witness in shrunk):
                continue
            answers = [variant.answer(w.op, w.mode, w.item) for w in sample]
        except TokspecError:
            continue  # The change does not make a valid spec.
        changed = [
            (w, new == w.actual) for w, new, old in zip(sample, answers, predicted, strict=True) if new != old
        ]
        short = [is_right for witness, is_right in changed if len(witness.item) <= _SHORT]
        if sum(short) >= MIN_PRECISION * len(short):
            found.append(Candidate(current, hypothesis, variant, sum(is_right for _, is_right in changed)))
    return sorted(found, key=lambda candidate: -candidate.score)


class Agreement:
    """The cases on which the engine agrees with the reference as changed so far."""

    def __init__(self, trial: Trial, differing: Sequence[Witness]) -> None:
        self._observed = sorted(trial.observed, key=lambda seen: sum(map(len, seen.group.inputs)))
        self._differing = {witness.key for witness in differing}
        self.explained: set[object] = set()
        self._telling: list[Witness] = []

    def broken_by(
        self, chain: Sequence[Candidate], limit: int = 1, *, thorough: bool = True
    ) -> list[Witness]:
        """Agreeing cases that these changes, made one after another, get wrong. Unless thorough, of a sample."""
        variant = chain[-1].variant
        # What refuted one hypothesis often refutes the next.
        refuting = (w for w in self._telling if self._agrees(w.key) and not reproduces(variant, w))
        if known := list(islice(refuting, limit)):
            return known
        broken = list(islice(self._broken(chain, thorough), limit))
        self._telling += broken
        return broken

    def _agrees(self, key: object) -> bool:
        return key not in self._differing or key in self.explained

    def _broken(self, chain: Sequence[Candidate], thorough: bool) -> Iterator[Witness]:
        work = []
        for seen in self._observed:
            reached = (link.reach.indexes(seen.group.op, seen.mode, seen.group.inputs) for link in chain)
            work.append((seen, sorted(set[int]().union(*reached))))
        # A glance at every group comes first, since a wrong hypothesis mostly fails at once.
        glances = [(seen, _glance(seen.group.inputs, indexes)) for seen, indexes in work]
        for seen, indexes in glances + work * thorough:
            op, mode, answer = seen.group.op, seen.mode, chain[-1].variant.answer
            for index in indexes:
                item, actual = seen.group.inputs[index], seen.actual[index]
                if self._agrees((op, mode, id(item))) and (given := answer(op, mode, item)) != actual:
                    yield Witness(op, mode, item, given, actual)


def _glance(inputs: list[Any], indexes: list[int]) -> list[int]:
    size = sum(len(inputs[index]) for index in indexes)
    return spread(indexes, _GLANCE_CHARACTERS * len(indexes) // max(1, size))
