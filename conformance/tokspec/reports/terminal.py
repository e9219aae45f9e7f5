"""The report for a terminal: a matrix, then each finding with expected and actual lined up."""

import io
from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tokspec.diagnosis.causes import usual_fix
from tokspec.reports import phrases
from tokspec.reports.alignment import Alignment, Cell, alignments
from tokspec.reports.model import Finding, Report, Result
from tokspec.reports.visible import inert

_STYLES = {
    "agrees": "green",
    "diverges": "bold red",
    "error": "bold yellow",
    "unsupported": "dim",
    "missing": "dim",
}
_LABEL_WIDTH = 10


def render(report: Report) -> str:
    output = io.StringIO()
    show(report, Console(file=output, width=100, color_system=None))
    return "".join(line.rstrip() + "\n" for line in output.getvalue().splitlines())


def show(report: Report, console: Console) -> None:
    for part in _parts(report, console.width):
        console.print(part, highlight=False)


def _parts(report: Report, width: int) -> Iterator[RenderableType]:
    yield from _matrices(report, width)
    in_full = len(report.results) <= 2
    for result in report.results:
        if result.findings or (in_full and result.cases):
            yield Text.assemble("\n", (inert(phrases.heading(result)), "bold"))
            for finding in result.findings:
                yield from _finding(finding, width)
        if in_full and result.cases:
            yield ""
            yield _rows(
                [("covered", "; ".join(result.covered)), *_labelled("not tested", phrases.gaps(result))],
                "dim",
            )
    if notes := phrases.notes(report, with_gaps=not in_full):
        yield ""
        yield _rows([("", note) for note in notes], "dim", indent=0)
    for problem in report.problems:
        yield Text.assemble("\n", ("could not decide: ", "bold yellow"), inert(problem))


def _matrices(report: Report, width: int) -> Iterator[RenderableType]:
    """As many tables as it takes for no column to be squeezed."""
    specs = list(dict.fromkeys(result.spec for result in report.results))
    by_engine: dict[str, dict[str, Result]] = {}
    for result in report.results:
        by_engine.setdefault(result.engine, {})[result.spec] = result
    room = first_room = width - min(30, max(map(cell_len, ["spec", *specs])))
    batches: list[list[str]] = [[]]
    for engine, results in by_engine.items():
        needed = 2 + max(map(cell_len, [engine[:30], *(phrases.cell(result) for result in results.values())]))
        if needed > room and batches[-1]:
            batches.append([])
            room = first_room
        batches[-1].append(engine)
        room -= needed
    for batch in filter(None, batches):
        table = Table(box=None, padding=(0, 2, 0, 0), pad_edge=False)
        table.add_column("spec", overflow="fold")
        for engine in batch:
            version = next(filter(None, (result.version for result in by_engine[engine].values())), "")
            table.add_column(Text(f"{inert(engine)}\n{inert(version)}"), overflow="fold", max_width=30)
        for spec in specs:
            cells = (by_engine[engine].get(spec) for engine in batch)
            table.add_row(
                Text(inert(spec)), *(Text(phrases.cell(r), _STYLES[r.verdict]) if r else "" for r in cells)
            )
        yield table


def _finding(finding: Finding, width: int) -> Iterator[RenderableType]:
    cause = (inert(finding.cause), "yellow" if finding.accepted else "bold red")
    yield Padding(
        Text.assemble("\n", cause, f" ({phrases.count(finding)}): ", inert(finding.summary)),
        (0, 0, 0, 2),
        expand=False,
    )
    rows: list[tuple[str, str | Text]] = [phrases.input_row(finding)]
    if finding.failure is not None:
        rows.append(("failure", finding.failure))
    for alignment in alignments(finding):
        rows += _aligned(alignment, width - _LABEL_WIDTH - 8)
    rows += _labelled("characters", phrases.code_points(finding))
    yield _rows([*rows, ("fix", usual_fix(finding.cause))], indent=4)


def _aligned(alignment: Alignment, width: int) -> Iterator[tuple[str, Text]]:
    """Pairs of lines, broken between columns so that the two sides stay one above the other."""
    separator = "" if alignment.what == "text" else " " if alignment.what == "tokens" else "|"
    lines = [(Text("… " * bool(alignment.skipped)), Text("… " * bool(alignment.skipped)))]
    for column in alignment.columns:
        pairs = zip(column.expected, column.actual, strict=True) if column.same else ()
        for left, right in [([a], [b]) for a, b in pairs] or [(column.expected, column.actual)]:
            top, bottom = (separator.join(map(_cell, cells)) for cells in (left, right))
            size = max(cell_len(top), cell_len(bottom))
            if lines[-1][0].cell_len + size > width and lines[-1][0].cell_len > 2:
                lines.append((Text(), Text()))
            for line, text, style in zip(lines[-1], (top, bottom), ("green", "red"), strict=True):
                line.append(
                    separator
                    if text and line.plain.strip("… ")
                    else " " * len(separator) * bool(line.cell_len > 2 * bool(alignment.skipped)),
                    "dim",
                )
                line.append(text, None if column.same else style).append(" " * (size - cell_len(text)))
    for top_line, bottom_line in lines:
        tail = " …" * (alignment.is_cut_short and top_line is lines[-1][0])
        yield "expected", top_line.append(tail) if top_line.plain.strip() else Text("(nothing)", "dim")
        yield "actual", bottom_line.append(tail) if bottom_line.plain.strip() else Text("(nothing)", "dim")


def _cell(cell: Cell) -> str:
    text = phrases.shortened(cell.text, 40)
    return text.replace("|", r"\|") if cell.id is None else f"{cell.id}⟨{text}⟩"


def _labelled(label: str, lines: list[str]) -> list[tuple[str, str]]:
    return [("" if index else label, line) for index, line in enumerate(lines)]


def _rows(
    rows: "list[tuple[str, str]] | list[tuple[str, str | Text]]", style: str = "", indent: int = 2
) -> RenderableType:
    table = Table.grid(padding=(0, 1))
    labelled = any(label for label, _ in rows)
    if labelled:
        table.add_column(style="dim", width=_LABEL_WIDTH)
    table.add_column(overflow="fold", style=style)
    for label, value in rows:
        if value:
            table.add_row(*[label] * labelled, value if isinstance(value, Text) else Text(inert(value)))
    return Padding(table, (0, 0, 0, indent), expand=False)
