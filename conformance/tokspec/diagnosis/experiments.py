"""A cause is named only if the changed reference reproduces the finding and breaks no case that agreed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from tokspec.cases.material import spread
from tokspec.diagnosis.evidence import Witness
from tokspec.diagnosis.reach import Reach
from tokspec.diagnosis.variant import Hypothesis, Variant
from tokspec.running.trial import Trial
from tokspec_reference.errors import TokspecError

_SAMPLE = 300
_SHORT = 12
_GLANCE = 150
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
        self._wrong = {witness.key for witness in differing}
        self._telling: list[Witness] = []

    def add(self, reproduced: Iterable[Witness]) -> None:
        self._wrong -= {witness.key for witness in reproduced}

    def broken_by(self, candidate: Candidate, limit: int = 1, *, everywhere: bool = False) -> list[Witness]:
        """`everywhere` is for a candidate that builds on another that has not been checked."""
        # What refuted one hypothesis often refutes the next.
        if known := list(islice((w for w in self._telling if not reproduces(candidate.variant, w)), limit)):
            return known
        broken = list(islice(self._broken(candidate, everywhere), limit))
        self._telling += broken
        return broken

    def _broken(self, candidate: Candidate, everywhere: bool) -> Iterator[Witness]:
        work = []
        for seen in self._observed:
            inputs = seen.group.inputs
            reached = (
                range(len(inputs))
                if everywhere
                else candidate.reach.indexes(seen.group.op, seen.mode, inputs)
            )
            work.append((seen, list(reached)))
        # A glance at every group comes first, since a wrong hypothesis mostly fails at once.
        glances = [(seen, spread(indexes, _GLANCE)) for seen, indexes in work if len(indexes) > 4 * _GLANCE]
        for seen, indexes in glances + work:
            op, mode, answer = seen.group.op, seen.mode, candidate.variant.answer
            for index in indexes:
                item, actual = seen.group.inputs[index], seen.actual[index]
                if (op, mode, id(item)) not in self._wrong and (given := answer(op, mode, item)) != actual:
                    yield Witness(op, mode, item, given, actual)
