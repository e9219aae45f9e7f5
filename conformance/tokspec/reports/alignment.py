"""Lines up expected and actual tokens or pieces, so that a reader sees where they part."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from tokspec.reports.model import Finding

CONTEXT = 4
MAX_SHOWN = 24


@dataclass(frozen=True)
class Cell:
    text: str
    id: int | None = None


@dataclass(frozen=True)
class Column:
    """A stretch that is the same on both sides, or one in which they differ."""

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
    if finding.failure is not None:
        return []
    if finding.op in ("decode", "stream"):
        return [_align("text", _cells(finding.expected), _cells(finding.actual))]
    found = []
    if finding.expected_pieces != finding.actual_pieces and finding.actual_pieces is not None:
        found.append(_align("pieces", _cells(finding.expected_pieces), _cells(finding.actual_pieces)))
    if finding.op == "encode":
        expected = list(map(Cell, finding.expected_tokens or [], finding.expected))
        found.append(_align("tokens", expected, list(map(Cell, finding.actual_tokens or [], finding.actual))))
    return found


def _cells(texts: Any) -> list[Cell]:
    return list(map(Cell, texts))


def _align(what: str, expected: list[Cell], actual: list[Cell]) -> Alignment:
    pairs = enumerate(zip(expected, actual, strict=False))
    first = next((index for index, (left, right) in pairs if left != right), min(len(expected), len(actual)))
    start = max(0, first - CONTEXT) if max(len(expected), len(actual)) > MAX_SHOWN else 0
    left, right = expected[start : start + MAX_SHOWN], actual[start : start + MAX_SHOWN]
    columns = [
        Column(left[a:b], right[c:d], tag == "equal")
        for tag, a, b, c, d in SequenceMatcher(None, left, right, autojunk=False).get_opcodes()
    ]
    return Alignment(what, columns, start, max(len(expected), len(actual)) > start + MAX_SHOWN)
