"""The report as Markdown, for a job summary or a bug report."""

import re
from collections.abc import Iterator

from tokspec.diagnosis.causes import usual_fix
from tokspec.reports import phrases
from tokspec.reports.folding import Folded, Outline
from tokspec.reports.matrix import columns_of, specs_of
from tokspec.reports.model import Report, Result
from tokspec.reports.reproducing import snippets
from tokspec.reports.terminal import evidence
from tokspec.reports.visible import inert

# Besides Markdown's own marks: what starts a list, and what GitHub makes a link, emoji, mention or formula.
_ACTIVE = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)", re.IGNORECASE)


def prose(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", inert(text).strip())


def code(text: str) -> str:
    text = inert(text) or " "
    ticks, pad = _ticks(text, 1), " " * (text != text.strip("` ") and not text.isspace())
    return f"{ticks}{pad}{text}{pad}{ticks}"


def fenced(lines: str, language: str = "text") -> str:
    """The lines must be inert already."""
    ticks = _ticks(lines, 3)
    return f"{ticks}{language}\n{lines}{ticks}"


def table(titles: list[str], rows: list[list[str]]) -> str:
    """Cells are Markdown in which `|` may stand only as `prose` escapes it."""
    return "\n".join(f"| {' | '.join(row)} |" for row in [titles, ["---"] * len(titles), *rows])


def _ticks(text: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])


def render(report: Report) -> str:
    return "\n\n".join(["## Tokenizer conformance", *blocks(report)]) + "\n"


def blocks(report: Report) -> Iterator[str]:
    """Paragraphs, tables and headings from the third level down."""
    outline, columns = Outline(report), columns_of(report.results)
    for problem in report.problems:
        yield f"**Could not decide:** {prose(problem)}"
    if outline.is_folded or not report.results:
        yield phrases.totals(report.results) + "."
    if report.results:
        rows = [
            [prose(spec), *(_cell(column.by_spec.get(spec)) for column in columns)]
            for spec in specs_of(report.results)
        ]
        yield table(["Spec", *(prose(column.title) for column in columns)], rows)
    for section in outline.sections:
        yield f"### {prose(phrases.pair(section.result))}"
        yield prose(phrases.sentence(phrases.outcome(section.result)))
        for folded in section.findings:
            yield from _finding(section.result, folded, outline)
        if section.repeats:
            yield f"As above: {', '.join(code(finding.cause) for finding in section.repeats)}."
        yield from _listed("Not tested:", section.gaps)
    yield from _listed("### Not run", outline.not_run)
    yield from _listed("### Not tested", outline.not_tested)


def _cell(result: Result | None) -> str:
    if result is None:
        return ""
    is_bad = result.verdict == "error" or any(not finding.accepted for finding in result.findings)
    return f"**{phrases.cell(result)}**" if is_bad else phrases.cell(result)


def _listed(title: str, lines: list[str]) -> list[str]:
    return [title, "\n".join(f"- {prose(line)}" for line in lines)] if lines else []


def _finding(result: Result, folded: Folded, outline: Outline) -> Iterator[str]:
    finding = folded.finding
    yield f"#### {code(finding.cause)} ({prose(phrases.count(finding))})"
    yield prose(phrases.sentence(finding.summary))
    if finding.has_example:
        yield fenced(evidence(finding))
    if fix := usual_fix(finding.cause):
        yield f"**Fix:** {prose(fix)}"
    if folded.also:
        yield f"**Also:** {prose(outline.where(folded.also))}."
    if steps := snippets(result, finding):
        yield "<details><summary>Reproduce it</summary>"
        for step in steps:
            yield from (f"{prose(step.caption)}:", fenced(step.code, step.language))
        yield "</details>"
