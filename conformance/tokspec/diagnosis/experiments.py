"""Rule 5 of the design: a cause is named only if the changed reference reproduces the finding and breaks
no case that agreed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from tokspec.cases.material import spread
from tokspec.diagnosis.evidence import Witness
from tokspec.diagnosis.variant import Hypothesis, Variant
from tokspec.running.trial import Trial
from tokspec_reference.errors import TokspecError

_SAMPLE = 400
_SHORT = 12
MIN_PRECISION = 0.75
"""Of the short divergences that a hypothesis changes, the share it must get right. Others have two causes."""


@dataclass
class Candidate:
    hypothesis: Hypothesis
    variant: Variant
    score: int = 0


def reproduces(variant: Variant, witness: Witness) -> bool:
    return bool(variant.answer(witness.op, witness.mode, witness.item) == witness.actual)


def candidates(
    current: Variant,
    hypotheses: Iterable[Hypothesis],
    shrunk: Sequence[Witness],
    remaining: Sequence[Witness],
) -> list[Candidate]:
    """The hypotheses that reproduce a shrunk text, best first; among equals, in the order given."""
    sample = spread([witness for witness in remaining if len(witness.item) < 300], _SAMPLE)
    found = []
    for hypothesis in hypotheses:
        try:
            variant = current.assuming(hypothesis)
            if not any(reproduces(variant, witness) for witness in shrunk):
                continue
            answers = [(w, variant.answer(w.op, w.mode, w.item)) for w in [*shrunk, *sample]]
        except TokspecError:
            continue  # The change does not make a valid spec.
        right = [w for w, answer in answers if answer == w.actual]
        changed = [
            w
            for w, answer in answers
            if len(w.item) <= _SHORT and answer != current.answer(w.op, w.mode, w.item)
        ]
        if sum(len(w.item) <= _SHORT for w in right) >= MIN_PRECISION * len(changed):
            found.append(Candidate(hypothesis, variant, len(right)))
    return sorted(found, key=lambda candidate: -candidate.score)


class Agreement:
    """The cases on which the engine agrees with the reference as changed so far."""

    def __init__(self, trial: Trial, differing: Sequence[Witness]) -> None:
        self._observed = sorted(trial.observed, key=lambda seen: sum(map(len, seen.group.inputs)))
        self._wrong = {(w.op, w.mode, id(w.item)) for w in differing}
        self._telling: list[Witness] = []

    def add(self, reproduced: Iterable[Witness]) -> None:
        self._wrong -= {(w.op, w.mode, id(w.item)) for w in reproduced}

    def broken_by(self, candidate: Candidate, limit: int = 1) -> list[Witness]:
        # What refuted one hypothesis often refutes the next.
        if known := list(islice((w for w in self._telling if not reproduces(candidate.variant, w)), limit)):
            return known
        broken = list(islice(self._broken(candidate), limit))
        self._telling += broken
        return broken

    def _broken(self, candidate: Candidate) -> Iterator[Witness]:
        stages = {key.partition(".")[0] for key in candidate.hypothesis.changes}
        only_decoding, no_decoding = stages == {"decode"}, bool(stages) and stages <= {"split", "frame"}
        for seen in self._observed:
            op, mode, answer = seen.group.op, seen.mode, candidate.variant.answer
            if no_decoding if op in ("decode", "stream") else only_decoding:
                continue
            for item, actual in zip(seen.group.inputs, seen.actual, strict=True):
                if (op, mode, id(item)) not in self._wrong and (given := answer(op, mode, item)) != actual:
                    yield Witness(op, mode, item, given, actual)
