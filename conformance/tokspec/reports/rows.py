"""Labelled rows for a terminal, and the pairs of rows that put expected above actual."""

import io
from collections.abc import Iterable, Iterator

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tokspec.reports import phrases
from tokspec.reports.alignment import Alignment, Cell
from tokspec.reports.visible import in_columns, inert

Row = tuple[str, RenderableType]

LABEL_WIDTH = 11
PIPED_WIDTH = 80

_SEPARATORS = {"text": "", "tokens": " ", "pieces": "|"}


def plain_text(parts: Iterable[RenderableType], width: int = PIPED_WIDTH) -> str:
    output = io.StringIO()
    print_parts(parts, Console(file=output, width=width, color_system=None, force_jupyter=False))
    return "".join(line.rstrip() + "\n" for line in output.getvalue().splitlines())


def print_parts(parts: Iterable[RenderableType], console: Console) -> None:
    for part in parts:
        console.print(part, highlight=False, overflow="fold")


def labelled(label: str, lines: Iterable[str | Text]) -> list[Row]:
    return [("" if index else label, line) for index, line in enumerate(lines)]


def grid(rows: Iterable[Row], indent: int = 0, label_width: int = LABEL_WIDTH) -> RenderableType:
    table = Table.grid()
    table.add_column(style="dim", width=label_width)
    table.add_column(overflow="fold")
    for label, value in rows:
        table.add_row(Text(inert(label)), Text(inert(value)) if isinstance(value, str) else value)
    return Padding(table, (0, 0, 0, indent), expand=False)


def cell_text(cell: Cell) -> str:
    text = in_columns(phrases.shortened(cell.text, 40))
    return text.replace("|", r"\u007c") if cell.id is None else f"{cell.id}⟨{text}⟩"


def aligned(alignment: Alignment, width: int) -> Iterator[Row]:
    """Pairs of lines, broken so that the two sides stay one above the other."""
    separator = _SEPARATORS[alignment.what]
    stretches = [("… ", "… ", True)] * bool(alignment.skipped)
    for column in alignment.columns:
        sides = (column.expected, column.actual)
        top, bottom = ("".join(cell_text(cell) + separator for cell in side) for side in sides)
        stretches.append((top, bottom, column.same))
    stretches += [("…", "…", True)] * alignment.is_cut_short
    lines = [(Text(), Text())]
    for top, bottom, same in stretches:
        size = max(cell_len(top), cell_len(bottom))
        if lines[-1][0] and lines[-1][0].cell_len + size > width:
            lines.append((Text(), Text()))
        for line, text, style in zip(lines[-1], (top, bottom), ("green", "red"), strict=True):
            line.append(text, None if same else style).append(" " * (min(size, width + 1) - cell_len(text)))
    for pair in lines:
        for label, line in zip(("expected", "actual"), pair, strict=True):
            line.rstrip()
            line = line[: len(line.plain.removesuffix(separator))] if pair is lines[-1] else line
            yield label, line or Text("(nothing)", "dim")
