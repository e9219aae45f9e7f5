"""Says which confirmed causes turn a pinned answer into today's.

The reference with the pinned causes must give the pinned answer, and with today's causes today's answer.
The causes to blame are those, on one side only, without which that fails.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from tokspec.cases.model import CaseGroup
from tokspec.diagnosis.diagnose import diagnose
from tokspec.diagnosis.findings import STREAMING_SUMMARY
from tokspec.diagnosis.hypotheses import Clues, files
from tokspec.diagnosis.variant import ASSUMPTIONS, Hypothesis, Variant
from tokspec.pinning.answers import failure_kind, is_digest, is_same
from tokspec.pinning.replay import Change, Replay
from tokspec.reports.model import Finding
from tokspec.reports.phrases import gist
from tokspec.running.trial import Observed, Trial
from tokspec_adapters.protocol import Failure
from tokspec_adapters.session import Session
from tokspec_reference.errors import TokspecError


@dataclass(frozen=True)
class Blame:
    cause: str
    summary: str
    is_gone: bool


class Attribution:
    def __init__(self, session: Session, replay: Replay, pinned: Sequence[Finding]) -> None:
        self._reference = Variant(session.source.tokenizer)
        then, now = _hypotheses(session, pinned), list[Hypothesis]()
        if any(not isinstance(c.now, Failure) and not is_same(c.expected, c.now) for c in replay.changes):
            now = _hypotheses(session, diagnose(session, self._trial(replay)))
        self._streaming = _streaming_blames(replay)
        self._then, self._now = self._assuming(then), self._assuming(now)
        self._suspects = [
            (Blame(one.cause, one.summary, side is then), self._assuming([h for h in side if h is not one]))
            for side, other in ((now, then), (then, now))
            for one in side
            if all((one.cause, one.changes) != (h.cause, h.changes) for h in other)
        ]

    def was_foreseen(self, change: Change) -> bool:
        """Whether the pinned causes give today's answer."""
        return _gives(self._then, change, change.now)

    def whole(self, change: Change, kept: Any) -> Any:
        """The answer that a digest stands for, or None if the reference no longer gives it."""
        for variant in (self._reference, self._then) if is_digest(kept) else ():
            if is_same(kept, answer := variant.answer(change.group.op, change.group.mode, change.item)):
                return answer
        return None if is_digest(kept) else kept

    def blame(self, change: Change) -> tuple[Blame, ...]:
        """Empty if any part of the change is unexplained."""
        if change.group.op == "stream" and (blame := self._streaming.get(tuple(change.item))):
            return (blame,)
        if not self._suspects or not _gives(self._now, change, change.now):
            return ()
        if not _gives(self._then, change, change.pinned):
            return ()
        return tuple(
            blame
            for blame, without in self._suspects
            if not _gives(without, change, change.pinned if blame.is_gone else change.now)
        )

    def _assuming(self, hypotheses: Sequence[Hypothesis]) -> Variant:
        variant = self._reference
        for hypothesis in hypotheses:
            try:
                variant.spec.changed(hypothesis.changes)  # Validates them: they may come from a companion.
                variant = variant.assuming(hypothesis)
            except TokspecError:
                continue  # What needed it then stays unexplained.
        return variant

    def _trial(self, replay: Replay) -> Trial:
        trial = Trial()
        for group, answers in replay.answered:
            rows = []
            for item, kept, answer in zip(group.inputs, group.expected, answers, strict=True):
                if is_digest(kept):
                    same = is_same(kept, answer)
                    kept = answer if same else self._reference.answer(group.op, group.mode, item)
                rows += [(item, kept, answer)] * (kept is not None and not isinstance(answer, Failure))
            if rows:
                inputs, expected, actual = map(list, zip(*rows, strict=True))
                cases = CaseGroup(group.name, group.op, group.mode, inputs, expected, group.are_long)
                trial.observed.append(Observed(cases, group.mode, actual))
        return trial


def _gives(variant: Variant, change: Change, answer: Any) -> bool:
    return is_same(answer, variant.answer(change.group.op, change.group.mode, change.item))


def _streaming_blames(replay: Replay) -> dict[tuple[int, ...], Blame]:
    """By ids, the streams that stopped or started joining to a whole decode which has not changed."""
    wholes = {
        tuple(ids): now
        for group, answers in replay.answered
        if group.op == "decode"
        for ids, pinned, now in zip(group.inputs, group.answers(), answers, strict=True)
        if not isinstance(now, Failure) and is_same(pinned, now)
    }
    return {
        ids: Blame("streaming", STREAMING_SUMMARY, c.now == whole)
        for c in replay.changes
        if c.group.op == "stream" and not failure_kind(c.pinned)
        if (whole := wholes.get(ids := tuple(c.item))) is not None
    }


def _hypotheses(session: Session, findings: Sequence[Finding]) -> list[Hypothesis]:
    """The changes to the reference that confirmed these findings."""
    hypotheses: list[Hypothesis] = []
    if any(found.cause == "file-differs" for found in findings):
        # It comes first, since it replaces the whole spec. The file is the pinned one: its hash was checked.
        hypotheses += islice(files.propose(Clues(session, Variant(session.source.tokenizer), [], [])), 1)
    for found in (found for found in findings if found.changes or found.assumes):
        habits: dict[str, Any] = {name: name in found.assumes for name in ASSUMPTIONS}
        hypotheses.append(Hypothesis(found.cause, gist(found), found.changes, **habits))
    return hypotheses
