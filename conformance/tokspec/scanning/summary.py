"""A scan's tally as a report."""

from dataclasses import replace

from tokspec.reports.loading import loading_of
from tokspec.reports.model import Corpus, Report, Result
from tokspec.reports.phrases import counted, share
from tokspec.scanning.chunk import Plan
from tokspec.scanning.tally import EngineTally, Tally
from tokspec_adapters.session import Session

_ROWS_IN_MESSAGE = 5


def report_of(tally: Tally, sessions: list[Session], plan: Plan) -> Report:
    results = [_result(tally, *pair, plan) for pair in zip(tally.engines, sessions, strict=True)]
    problems = [f"{result.engine}: {result.reason}" for result in results if not result.cases]
    # A divergence that was found answers the question. Its absence does so only if every row was compared.
    if not problems and not any(result.findings for result in results):
        gaps = (
            why
            for result in results
            for topic, why in result.not_tested.items()
            if topic in ("rows", "documents")
        )
        problems += (f"no divergence was found, but not in every row: {why}" for why in dict.fromkeys(gaps))
    return Report(results, problems)


def _result(tally: Tally, own: EngineTally, session: Session, plan: Plan) -> Result:
    compared = tally.documents - sum(own.skipped.values())
    result = Result(
        plan.spec.name,
        session.engine.label,
        session.version,
        cases=compared,
        given=session.given,
        depth="corpus",
    )
    result.loading = loading_of(session)
    result.corpus = Corpus(
        compared, tally.tokens, own.documents, own.tokens, tally.unreadable, tally.unreadable_rows
    )
    for finding in sorted(own.findings.values(), key=lambda finding: -finding.count):
        shares = f"{share(finding.count, compared)} of documents, {share(finding.tokens or 0, tally.tokens)} of tokens"
        result.findings.append(replace(finding, summary=f"{finding.summary}. It touches {shares}"))
    result.verdict = "diverges" if result.findings else "agrees" if compared else "unsupported"
    result.covered = [f"{'ids' if plan.op == 'encode' else 'pieces'} in {plan.mode} mode"]
    if plan.op == "split" and plan.spec.get("model"):
        result.not_tested["encode"] = "the engine only splits"
    if len(plan.engines) > 1:
        result.not_tested["the reference"] = "it was asked only where the engines differ from each other"
    if tally.unreadable:
        named = "; ".join(tally.unreadable_rows[:_ROWS_IN_MESSAGE]) + "; …" * (
            tally.unreadable > _ROWS_IN_MESSAGE
        )
        result.not_tested["rows"] = f"{counted(tally.unreadable, 'row')} could not be read: {named}"
    if own.skipped:
        result.not_tested["documents"] = "; ".join(f"{count:,}: {why}" for why, count in own.skipped.items())
    if not compared:
        result.reason = "no document was compared. " + result.not_tested.get(
            "rows", result.not_tested.get("documents", "")
        )
    return result
