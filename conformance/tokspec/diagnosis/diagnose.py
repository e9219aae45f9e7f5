"""Explains an engine's divergences one cause at a time, until none is left or no experiment succeeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from tokspec.diagnosis import leftovers
from tokspec.diagnosis.class_difference import code_points
from tokspec.diagnosis.evidence import Witness, divergences, rarity, varied
from tokspec.diagnosis.experiments import Agreement, Candidate, candidates, reproduces
from tokspec.diagnosis.findings import describe
from tokspec.diagnosis.hypotheses import Clues, tiers
from tokspec.diagnosis.shrinking import Oracle, Shrinker
from tokspec.diagnosis.variant import Hypothesis, Variant
from tokspec.reports.model import Finding
from tokspec.running.trial import Trial, ask
from tokspec_adapters.protocol import Failure, Op
from tokspec_adapters.session import Session

MAX_CAUSES = 12
_WITNESSES = 12
_RIVALS = 4


@dataclass
class Explanation:
    candidate: Candidate
    before: Variant
    example: Witness
    explained: list[Witness]
    rivals: list[str]
    """What other hypotheses, which no case tells apart from this one, would say."""


def diagnose(session: Session, trial: Trial, baseline: tuple[Session, Trial] | None = None) -> list[Finding]:
    start, shrinker = Variant(session.source.tokenizer), Shrinker.against(session)
    oracle: Oracle = start.answer
    unknown: list[Witness] = []
    if baseline:
        # The experiments start from the reference as changed to follow the baseline.
        fitted = _Search(*baseline, start, Shrinker.against(baseline[0])).run()
        start, oracle, unknown = fitted.current, _asking(baseline[0]), fitted.remaining
    search = _Search(session, trial, start, shrinker, unknown).run()
    complete = not search.remaining and not search.unreachable
    findings = [
        _finding(session, found, oracle, complete, len(search.explanations)) for found in search.explanations
    ]
    rest_oracle = oracle if baseline else search.current.answer
    findings += leftovers.unexplained(
        session, shrinker, search.remaining + search.unreachable, rest_oracle, oracle
    )
    findings += leftovers.failures(session, shrinker, search.failures, oracle)
    return sorted(findings, key=lambda finding: (rarity(finding.text), -finding.count))


def confirmed_hypotheses(session: Session, trial: Trial) -> list[Hypothesis]:
    """The changes, in order, that bring the reference as close to the engine as any can."""
    search = _Search(session, trial, Variant(session.source.tokenizer), Shrinker.against(session)).run()
    return [found.candidate.hypothesis for found in search.explanations]


def _asking(session: Session) -> Oracle:
    def answer(op: Op, mode: str, item: Any) -> Any:
        usable = op != "encode" or mode in session.modes
        [given] = ask(session, op, mode if usable else session.modes[0], [item])
        return None if isinstance(given, Failure) else given

    return answer


class _Search:
    def __init__(
        self,
        session: Session,
        trial: Trial,
        start: Variant,
        shrinker: Shrinker,
        unknown: Sequence[Witness] = (),
    ) -> None:
        self._session, self._shrinker = session, shrinker
        self.current = start
        self.explanations: list[Explanation] = []
        differing = divergences(trial)
        self.failures = [w for w in differing if isinstance(w.actual, Failure)]
        self.remaining = [w for w in differing if not isinstance(w.actual, Failure)]
        self.unreachable: list[Witness] = []
        """Cases on which a baseline differs from `start`, so that no experiment can speak about them."""
        self._agreement = Agreement(trial, [*differing, *unknown])
        if unknown:
            keys = {witness.key for witness in unknown}
            self.unreachable = [w for w in self.remaining if w.key in keys]
            self.remaining = [w for w in self.remaining if w.key not in keys]

    def run(self) -> "_Search":
        while self.remaining and len(self.explanations) < MAX_CAUSES and (found := self._next_cause()):
            self.explanations += found
        return self

    def _next_cause(self) -> list[Explanation]:
        shrunk = self._shrunk_sample()
        clues = Clues(self._session, self.current, shrunk, self.remaining)
        near_misses: list[Candidate] = []
        for hypotheses, filters in tiers(clues):
            ranked = candidates(self.current, hypotheses, filters, self.remaining)
            for index, candidate in enumerate(ranked):
                if not self._agreement.broken_by(candidate):
                    return [self._accept(candidate, shrunk, self._rivals(candidate, ranked[index + 1 :]))]
            near_misses += ranked[:1]
        return next(self._pairs(near_misses, shrunk), [])

    def _pairs(self, near_misses: list[Candidate], shrunk: list[Witness]) -> Iterator[list[Explanation]]:
        """Two faults can cancel out on a few cases, so that assuming either alone seems to break them."""
        for first in near_misses[:2]:
            broken = self._agreement.broken_by(first, limit=3)
            rest = [w for w in shrunk if not reproduces(first.variant, w)]
            hypotheses, _ = next(tiers(Clues(self._session, first.variant, [*broken, *rest], rest)))
            for second in candidates(first.variant, hypotheses, broken, []) if rest else ():
                if any(reproduces(second.variant, w) for w in rest) and not self._agreement.broken_by(
                    second, everywhere=True
                ):
                    yield [self._accept(first, shrunk, []), self._accept(second, shrunk, [])]

    def _shrunk_sample(self) -> list[Witness]:
        shrunk: list[Witness] = []
        by_op = [[w for w in self.remaining if w.op == op] for op in ("encode", "split", "decode")]
        for witnesses in by_op:
            known: list[Witness] = []
            for witness in islice(varied(witnesses[:20_000], known), _WITNESSES):
                known.append(self._shrunk(witness))
            shrunk += known + [self._shrunk(witness) for witness in witnesses[1 : 1 + 4 - len(known)]]
        return shrunk

    def _shrunk(self, witness: Witness) -> Witness:
        expected = self.current.answer(witness.op, witness.mode, witness.item)
        return self._shrinker.shrink(replace(witness, expected=expected), self.current.answer)

    def _rivals(self, winner: Candidate, others: Sequence[Candidate]) -> list[str]:
        equal = islice((other for other in others if other.score == winner.score), _RIVALS)
        return [other.hypothesis.summary for other in equal if not self._agreement.broken_by(other)]

    def _accept(self, candidate: Candidate, shrunk: list[Witness], rivals: list[str]) -> Explanation:
        before = self.current
        verdicts = [
            any(True for _ in candidate.reach.indexes(w.op, w.mode, [w.item]))
            and reproduces(candidate.variant, w)
            for w in self.remaining
        ]
        explained = [w for w, right in zip(self.remaining, verdicts, strict=True) if right]
        self.remaining = [w for w, right in zip(self.remaining, verdicts, strict=True) if not right]
        self._agreement.add(explained)
        # The most ordinary cases are shrunk too, since the sample was chosen for variety.
        ordinary = [self._shrunk(w) for w in sorted(explained[:5_000], key=Witness.preference)[:3]]
        self.current = candidate.variant
        examples = [
            w for w in [*shrunk, *ordinary] if reproduces(self.current, w) and not reproduces(before, w)
        ]
        return Explanation(
            candidate, before, min(examples or explained, key=Witness.preference), explained, rivals
        )


def _finding(session: Session, found: Explanation, oracle: Oracle, complete: bool, causes: int) -> Finding:
    hypothesis, example = found.candidate.hypothesis, found.example
    example = replace(example, expected=oracle(example.op, example.mode, example.item))
    if example.expected in (None, example.actual) and found.explained:
        example = min(found.explained, key=Witness.preference)
    summary = hypothesis.summary
    if complete:
        summary += "; with that changed it agrees on all cases" if causes == 1 else ""
    if found.rivals:
        summary += ". No case tells that apart from: " + "; ".join(found.rivals)
    finding = describe(session, example, hypothesis.cause, summary, max(1, len(found.explained)))
    finding.changes = hypothesis.changes
    finding.code_points = code_points(found.before, found.candidate.variant)
    return finding
