"""The wording that every rendering of a report shares. Nothing here is escaped for its medium."""

from itertools import groupby

from tokspec.reports.model import Finding, Report, Result
from tokspec.reports.visible import visible

_MAX_RANGES = 6


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def cell(result: Result) -> str:
    if result.verdict == "diverges":
        unaccepted = sum(not finding.accepted for finding in result.findings)
        return counted(unaccepted, "finding") if unaccepted else f"{len(result.findings)} accepted"
    return {"missing": "not installed", "error": "broken"}.get(result.verdict, result.verdict)


def heading(result: Result) -> str:
    engine = " ".join(filter(None, [result.engine, result.version]))
    found = counted(len(result.findings), "finding") if result.findings else "no difference found"
    against = "" if result.against == "the reference" else f" against {result.against}"
    scope = counted(result.cases, "document" if result.corpus else "case")
    if (corpus := result.corpus) and result.findings:
        documents, tokens = (
            share(corpus.affected_documents, corpus.documents),
            share(corpus.affected_tokens, corpus.tokens),
        )
        scope = f"{documents} of {scope} and {tokens} of {counted(corpus.tokens, 'token')}"
    return f"{result.spec} on {engine}{against}: {found} in {scope}, given {result.given}"


def share(part: int, whole: int) -> str:
    return f"{100 * part / max(1, whole):.3g}%"


def count(finding: Finding) -> str:
    amount = counted(finding.count, "case")
    if finding.file is not None:
        amount = f"{counted(finding.count, 'document')}, first at {finding.file}:{finding.row}"
    return amount + ", accepted" * finding.accepted


def shortened(text: str, limit: int = 120) -> str:
    """The text made visible, with long runs counted and a long middle left out."""
    if len(text) <= limit:
        return visible(text)
    runs = [(character, len(list(run))) for character, run in groupby(text[:2_000_000])]
    if len(runs) <= 8:
        return " ".join(visible(c * size) if size < 6 else f"{visible(c)}×{size:,}" for c, size in runs)
    return f"{visible(text[: limit // 2])} … {visible(text[-limit // 4 :])} ({len(text):,} characters)"


def input_row(finding: Finding) -> tuple[str, str]:
    """A label, and what the engine was asked."""
    if finding.ids is not None:
        ids = " ".join(map(str, finding.ids[:40])) + " …" * (len(finding.ids) > 40)
        return finding.op, ids or "(no ids)"
    mode = "" if finding.mode == "plain" else f"  ({finding.mode} mode)"
    return "text", (shortened(finding.text) or "(empty)") + mode


def code_points(finding: Finding) -> list[str]:
    if not (points := finding.code_points):
        return []
    spans = [
        f"U+{low:04X}" + (f"..{high:04X}" if high > low else "") for low, high in points.ranges[:_MAX_RANGES]
    ]
    more = (
        f" and {counted(len(points.ranges) - _MAX_RANGES, 'more range')}"
        if points.ranges[_MAX_RANGES:]
        else ""
    )
    by_share: dict[str, list[str]] = {}
    for name, number in points.neighbours.items():
        by_share.setdefault(
            "all" if number == points.tried else f"{number:,}" if number else "none", []
        ).append(name)
    sample = f" (of {points.tried:,} tried)" if points.tried < points.count else ""
    shares = "; ".join(f"{share} {', '.join(names)}" for share, names in by_share.items())
    return [f"{points.count:,} differ: {' '.join(spans)}{more}", f"cut differently{sample}: {shares}"]


def gaps(result: Result) -> list[str]:
    """What was not tested, a line for each reason."""
    by_reason: dict[str, list[str]] = {}
    for topic, reason in result.not_tested.items():
        by_reason.setdefault(reason, []).append(topic)
    return [f"{', '.join(topics)}: {reason}" for reason, topics in by_reason.items()]


def notes(report: Report, *, with_gaps: bool) -> list[str]:
    """Why pairs did not run and, if asked, what they left out; a line for each engine and reason."""
    specs: dict[tuple[str, str], list[str]] = {}
    for result in report.results:
        lines = [f"did not test {gap}" for gap in gaps(result)] if with_gaps else []
        for line in [f"did not run: {result.reason}"] if result.reason else lines:
            specs.setdefault((result.engine, line), []).append(result.spec)
    lines = []
    for (engine, line), names in sorted(specs.items(), key=lambda entry: entry[0]):
        if not any(problem.endswith(line.removeprefix("did not run: ")) for problem in report.problems):
            where = ", ".join(names) if len(names) <= 3 else counted(len(names), "spec")
            lines.append(f"{engine} on {where} {line}")
    return lines
