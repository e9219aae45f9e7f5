"""Lines up expected and actual tokens or pieces, so that a reader sees where they part."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain, repeat

from tokspec.reports.model import Finding

CONTEXT = 4
MAX_SHOWN = 24


@dataclass(frozen=True)
class Cell:
    text: str
    id: int | None = None


@dataclass(frozen=True)
class Column:
    """An item that is the same on both sides, or a stretch in which they differ."""

    expected: list[Cell]
    actual: list[Cell]
    same: bool


@dataclass(frozen=True)
class Alignment:
    what: str
    """`tokens`, `pieces` or `text`."""
    columns: list[Column]
    skipped: int
    """How many equal items before the columns are left out."""
    is_cut_short: bool


def alignments(finding: Finding) -> list[Alignment]:
    if finding.expected is None or finding.actual is None or not finding.has_example:
        return []
    if finding.op in ("decode", "stream"):
        return [align("text", cells(finding.expected), cells(finding.actual))]
    if finding.op == "split":
        return [align("pieces", cells(finding.expected), cells(finding.actual))]
    found = []
    expected_pieces, actual_pieces = finding.expected_pieces, finding.actual_pieces
    if expected_pieces is not None and actual_pieces is not None and expected_pieces != actual_pieces:
        found.append(align("pieces", cells(expected_pieces), cells(actual_pieces)))
    expected = token_cells(finding.expected, finding.expected_tokens)
    return [*found, align("tokens", expected, token_cells(finding.actual, finding.actual_tokens))]


def cells(texts: Iterable[str]) -> list[Cell]:
    return list(map(Cell, texts))


def token_cells(ids: list[int], texts: list[str] | None) -> list[Cell]:
    return list(map(Cell, chain(texts or (), repeat("")), ids))


def first_difference(expected: Sequence[object], actual: Sequence[object]) -> int:
    pairs = enumerate(zip(expected, actual, strict=False))
    return next((index for index, (left, right) in pairs if left != right), min(len(expected), len(actual)))


def align(what: str, expected: list[Cell], actual: list[Cell]) -> Alignment:
    """Equal items get a column each, so that a row can be broken between any two."""
    longest = max(len(expected), len(actual))
    start = max(0, first_difference(expected, actual) - CONTEXT) if longest > MAX_SHOWN else 0
    left, right = expected[start : start + MAX_SHOWN], actual[start : start + MAX_SHOWN]
    columns = []
    for tag, a, b, c, d in SequenceMatcher(None, left, right, autojunk=False).get_opcodes():
        if tag == "equal":
            columns += [Column([cell], [cell], True) for cell in left[a:b]]
        else:
            columns.append(Column(left[a:b], right[c:d], False))
    return Alignment(what, columns, start, longest > start + MAX_SHOWN)
