"""Measures as tables for a terminal, as JSON, or as one HTML page with charts."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, NamedTuple

import orjson

from tokspec.measuring.measure import FileMeasures
from tokspec.measuring.tally import Measures
from tokspec.reports.visible import inert, visible

if TYPE_CHECKING:
    from rich.console import RenderableType


class Column(NamedTuple):
    key: str
    title: str
    style: str = ",d"

    def value(self, measures: Measures) -> float | None:
        return getattr(measures, self.key)  # type: ignore[no-any-return]

    def text(self, measures: Measures) -> str:
        if (value := self.value(measures)) is None:
            return "–"
        text = format(value, self.style)
        # One loss in a million lines must not read as none.
        if self.style == ".1%" and 0 < value < 1:
            return {"100.0%": ">99.9%", "0.0%": "<0.1%"}.get(text, text)
        return text


COST = (
    Column("pieces", "Pieces"),
    Column("distinct_pieces", "Distinct pieces"),
    Column("ids", "Ids"),
    Column("ids_per_character", "Ids per character", ".3f"),
    Column("ids_per_line", "Ids per line", ",.1f"),
    Column("table_size", "Table size"),
    Column("table_used", "Table used", ".1%"),
)
LOSS = (
    Column("unknowns", "Unknowns"),
    Column("characters_lost", "Characters lost"),
    Column("round_trip", "Round trip", ".1%"),
    Column("spacing_told_apart", "Spacing told apart", ".1%"),
    Column("words_stored_twice", "Words stored twice"),
)
_CHARTED = ("ids_per_character", "ids_per_line", "pieces", "table_used", "characters_lost", "round_trip")


def summary(file: FileMeasures) -> str:
    counts = f"{file.lines:,} line{'s' * (file.lines != 1)}, {file.characters:,} characters"
    return f"{counts}, {file.bytes_per_character:.2f} bytes per character"


def as_json(files: Sequence[FileMeasures], notes: Sequence[str]) -> str:
    report = {"files": [asdict(file) | {"file": inert(file.file)} for file in files], "notes": notes}
    return orjson.dumps(report, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE).decode()


def as_html(files: Sequence[FileMeasures], notes: Sequence[str]) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader(__package__, ".")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters |= {"inert": inert, "visible": visible, "summary": summary}
    charted = [column for key in _CHARTED for column in COST + LOSS if column.key == key]
    # One scale for all files, so that their charts can be compared.
    tops = {c.key: max(c.value(m) or 0 for file in files for m in file.results) for c in charted}
    tops |= {column.key: 1 for column in charted if column.style == ".1%"}
    page = environment.get_template("page.html")
    return page.render(files=files, notes=notes, tables=[COST, LOSS], charted=charted, tops=tops)


def as_text(files: Sequence[FileMeasures], notes: Sequence[str]) -> str:
    from rich.console import Console

    # Wide enough that no figure is cut short; a table takes only what it needs.
    console = Console(width=10_000, color_system=None, markup=False, emoji=False, highlight=False)
    with console.capture() as captured:
        for file in files:
            console.print(f"{inert(file.file)}: {summary(file)}\n")
            for columns in (COST, LOSS):
                rows = [[m.name, *(column.text(m) for column in columns)] for m in file.results]
                console.print(_table(["", *(column.title for column in columns)], rows), "")
            for result in file.results:
                if result.branches:
                    rows = [[branch, f"{count:,}"] for branch, count in result.branches.items()]
                    console.print(_table([f"Branches of {result.name}", "Fired"], rows), "")
        for note in notes:
            console.print(note)
    return "\n".join(map(str.rstrip, captured.get().rstrip().split("\n"))) + "\n"


def _table(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> "RenderableType":
    from rich.box import SIMPLE_HEAD
    from rich.table import Table
    from rich.text import Text

    table = Table(box=SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(Text(inert(titles[0])))
    for title in titles[1:]:
        table.add_column("\n".join(title.rsplit(" ", 1)), justify="right")
    for row in rows:
        table.add_row(*(Text(inert(cell)) for cell in row))
    return table
