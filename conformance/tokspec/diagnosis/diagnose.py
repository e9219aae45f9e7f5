"""From an engine's answers to findings, those that touch ordinary text first."""

from dataclasses import replace
from typing import Any, cast

from tokspec.diagnosis import leftovers
from tokspec.diagnosis.class_difference import code_points
from tokspec.diagnosis.evidence import Witness, rarity
from tokspec.diagnosis.explanations import Explanation, grouped
from tokspec.diagnosis.findings import describe
from tokspec.diagnosis.search import Search
from tokspec.diagnosis.shrinking import Oracle
from tokspec.diagnosis.variant import ASSUMPTIONS, Hypothesis, Variant
from tokspec.reports.model import Finding
from tokspec.running.trial import Trial, ask
from tokspec_adapters.protocol import Failure, Op
from tokspec_adapters.session import Session


def diagnose(session: Session, trial: Trial, baseline: tuple[Session, Trial] | None = None) -> list[Finding]:
    if unsteady := leftovers.inconsistent(session, trial):
        return unsteady
    start = Variant(session.source.tokenizer)
    oracle: Oracle = start.answer
    unknown: list[Witness] = []
    if baseline:
        # The experiments start from the reference as changed to follow the baseline.
        fitted = Search(*baseline, start).run()
        start, oracle, unknown = fitted.current, _asking(baseline[0]), fitted.remaining
    search = Search(session, trial, start, unknown).run()
    rest = search.remaining + search.unreachable
    explanations = grouped(search.explanations)
    findings = [_finding(session, found, oracle) for found in explanations]
    if len(findings) == 1 and not rest and not search.failures:
        findings[0].summary += "; with that changed it agrees on all cases"
    for finding, found in zip(findings, explanations, strict=True):
        finding.summary += (
            f". No case tells that apart from: {'; '.join(found.rivals)}" if found.rivals else ""
        )
    if baseline:
        for finding in findings:
            _reword_for_baseline(finding, Variant(session.source.tokenizer))
    predicted = oracle if baseline else search.current.answer
    findings += leftovers.unexplained(session, search.shrinker, rest, predicted, oracle)
    findings = leftovers.remembered(session, findings) or findings
    findings += leftovers.failures(session, search.shrinker, search.failures, oracle)
    return sorted(
        findings, key=lambda finding: (finding.ids is not None, rarity(finding.text), -finding.count)
    )


def confirmed_hypotheses(session: Session, trial: Trial) -> list[Hypothesis]:
    """The changes, in order, that bring the reference as close to the engine as any can."""
    search = Search(session, trial, Variant(session.source.tokenizer)).run()
    return [found.candidate.hypothesis for found in search.explanations]


def _reword_for_baseline(finding: Finding, reference: Variant) -> None:
    """The experiments started from the baseline's behaviour, which need not be the spec's."""
    summary = finding.summary.replace("the spec says", "the baseline has").replace("the spec", "the baseline")
    item = finding.text if finding.ids is None else finding.ids
    if reference.answer(cast(Op, finding.op), finding.mode, item) == finding.actual:
        summary = f"is right by the spec here, so any fix is the baseline's. It {summary}"
    finding.summary = summary


def _asking(session: Session) -> Oracle:
    def answer(op: Op, mode: str, item: Any) -> Any:
        usable = op != "encode" or mode in session.modes
        [given] = ask(session, op, mode if usable else session.modes[0], [item])
        return None if isinstance(given, Failure) else given

    return answer


def _finding(session: Session, found: Explanation, oracle: Oracle) -> Finding:
    # The examples were shrunk against the reference as changed so far, but are shown against the spec.
    examples = [replace(w, expected=oracle(w.op, w.mode, w.item)) for w in found.examples]
    usable = [w for w in examples if w.expected not in (None, w.actual)] or found.explained or found.examples
    hypothesis, count = found.candidate.hypothesis, max(1, len(found.explained))
    finding = describe(
        session, min(usable, key=Witness.preference), hypothesis.cause, hypothesis.summary, count
    )
    finding.changes = hypothesis.changes
    finding.assumes = [name for name in ASSUMPTIONS if getattr(hypothesis, name)]
    finding.code_points = code_points(found.candidate.before, found.candidate.variant)
    return finding
