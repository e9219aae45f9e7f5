"""The report for a terminal: a matrix, then each finding with expected and actual lined up."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tokspec.diagnosis.causes import usual_fix
from tokspec.reports import phrases
from tokspec.reports.alignment import alignments
from tokspec.reports.folding import Folded, Outline
from tokspec.reports.matrix import EngineColumn, columns_of, specs_of
from tokspec.reports.model import Finding, Report, Result
from tokspec.reports.rows import (
    LABEL_WIDTH,
    PIPED_WIDTH,
    Row,
    aligned,
    grid,
    labelled,
    plain_text,
    print_parts,
)
from tokspec.reports.visible import inert

_STYLES = {"agrees": "green", "diverges": "bold red", "error": "bold yellow"}
_WIDEST_NAME = 38
_INDENT = 4


def render(report: Report) -> str:
    return plain_text(_parts(report, PIPED_WIDTH))


def show(report: Report, console: Console) -> None:
    print_parts(_parts(report, console.width), console)


def evidence(finding: Finding) -> str:
    """A finding's text and answers as plain lines, for the formats that have no layout of their own."""
    return plain_text([grid(_evidence(finding, PIPED_WIDTH - LABEL_WIDTH))])


def _parts(report: Report, width: int) -> Iterator[RenderableType]:
    outline = Outline(report)
    yield from _matrices(report.results, width)
    for section in outline.sections:
        yield Text("\n" + inert(phrases.pair(section.result)), "bold")
        yield Text(inert(phrases.outcome(section.result)))
        for folded in section.findings:
            yield from _finding(folded, outline, width)
        rows = labelled("as above", [", ".join(f.cause for f in section.repeats)] * bool(section.repeats))
        if rows := rows + labelled("not tested", section.gaps):
            yield from ("", grid(rows, indent=2))
    for title, notes in (("Not run", outline.not_run), ("Not tested", outline.not_tested)):
        if notes:
            yield from (Text("\n" + title, "bold"), grid((("-", note) for note in notes), 2, label_width=2))
    if outline.is_folded:
        yield Text("\n" + phrases.totals(report.results), "bold")
    for problem in report.problems:
        yield Text.assemble("\n", ("could not decide: ", "bold yellow"), inert(problem))


def _matrices(results: list[Result], width: int) -> Iterator[RenderableType]:
    specs, columns = specs_of(results), columns_of(results)
    batches = _batches(columns, width - _width(["spec", *specs]))
    for index, batch in enumerate(batches):
        cells = {spec: [column.by_spec.get(spec) for column in batch] for spec in specs}
        verdicts = {spec: {result.verdict for result in row if result} for spec, row in cells.items()}
        idle = [spec for spec in specs if verdicts[spec] == {"unsupported"} and len(batches) > 1]
        table = Table(box=None, padding=(0, 2, 0, 0), pad_edge=False)
        table.add_column("spec", overflow="fold", max_width=_WIDEST_NAME)
        for column in batch:
            title = Text(f"{inert(column.engine)}\n{inert(column.detail)}")
            table.add_column(title, overflow="fold", max_width=_WIDEST_NAME)
        for spec in specs:
            if verdicts[spec] and spec not in idle:
                table.add_row(Text(inert(spec)), *map(_cell, cells[spec]))
        yield Padding(table, (min(index, 1), 0, 0, 0), expand=False)
        if idle:
            yield Text(f"unsupported by each: {inert(', '.join(idle))}", "dim")


def _batches(columns: list[EngineColumn], room: int) -> list[list[EngineColumn]]:
    """As few tables as leave no column squeezed, of about the same size."""

    def needed(column: EngineColumn) -> int:
        return 2 + _width([column.engine, column.detail, *map(phrases.cell, column.by_spec.values())])

    for tables in range(1, len(columns)):
        size = -(-len(columns) // tables)
        batches = [columns[start : start + size] for start in range(0, len(columns), size)]
        if all(sum(map(needed, batch)) <= room for batch in batches):
            return batches
    return [[column] for column in columns]


def _width(texts: list[str]) -> int:
    return min(_WIDEST_NAME, max(cell_len(inert(text)) for text in texts))


def _cell(result: Result | None) -> Text:
    if result is None:
        return Text()
    is_accepted = result.findings and all(finding.accepted for finding in result.findings)
    return Text(phrases.cell(result), "yellow" if is_accepted else _STYLES.get(result.verdict, "dim"))


def _finding(folded: Folded, outline: Outline, width: int) -> Iterator[RenderableType]:
    finding = folded.finding
    cause = (inert(finding.cause), "yellow" if finding.accepted else "bold red")
    title = Text.assemble(
        cause, inert(f" ({phrases.count(finding)}): {phrases.gist(finding)}"), overflow="fold"
    )
    yield Padding(title, (1, 0, 0, 2), expand=False)
    rows = _evidence(finding, width - LABEL_WIDTH - _INDENT)
    notes = {
        "grounds": phrases.grounds(finding),
        "fix": usual_fix(finding.cause),
        "also": outline.where(folded.also, most_names=3),
    }
    yield grid(rows + [(label, note) for label, note in notes.items() if note], _INDENT)


def _evidence(finding: Finding, width: int) -> list[Row]:
    if not finding.has_example:
        return []
    rows: list[Row] = [phrases.input_row(finding)]
    if names := phrases.character_names(finding.text, most=3):
        rows.append(("", Text(", ".join(names), "dim")))
    if finding.failure is not None:
        rows.append(("failure", finding.failure))
    for alignment in alignments(finding):
        rows += aligned(alignment, width)
    return rows + labelled("characters", phrases.code_points(finding))
