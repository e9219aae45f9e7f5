"""What every converter returns, and the parts of a spec that they all write."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tokspec_adapters.storage import file_sha256
from tokspec_reference.spec import Fields

MIN_SERIES = 4
UNICODE_VERSION = "16.0"
"""That of the patterns in tiktoken 0.14 and in tokenizers 0.23 and 1.0."""

_NUMBERED = re.compile(r"(?s)(\D*)(0|[1-9][0-9]{0,8})(\D*)")


@dataclass
class Imported:
    fields: Fields
    """A spec's fields. Each `file` is an absolute path."""
    notes: list[str] = field(default_factory=list)
    """What the user should know: contradictions, assumptions, and settings that are not applied."""


def authority(engine: str, version: str) -> Fields:
    return {"authority": {"engine": engine, "version": version}, "unicode": {"version": UNICODE_VERSION}}


def file_entry(path: Path, format_name: str | None = None) -> Fields:
    entry = {"file": str(path.absolute()), "sha256": file_sha256(path), "size": path.stat().st_size}
    return {"format": format_name, **entry} if format_name else entry


def stated(**fields: Any) -> Fields:
    """The fields that are not false or empty, which a spec leaves out."""
    return {key: value for key, value in fields.items() if value}


def token_table(tokens: Iterable[tuple[str, int, Mapping[str, bool]]]) -> Fields:
    """Writes each token's text, id and options, with each run of numbered tokens as one series."""
    ordered = sorted(tokens, key=lambda token: token[1])
    taken = {text for text, _, _ in ordered}
    table: Fields = {}
    for run in _runs(ordered):
        (text, first_id, options), last_text = run[0], run[-1][0]
        first, last = _NUMBERED.fullmatch(text), _NUMBERED.fullmatch(last_text)
        if len(run) >= MIN_SERIES and first and last and (key := f"{first[1]}{{n}}{first[3]}") not in taken:
            taken.add(key)
            table[key] = {"id": first_id, "numbers": [int(first[2]), int(last[2])], **options}
        else:
            table |= {text: {"id": number, **options} if options else number for text, number, _ in run}
    return table


_Token = tuple[str, int, Mapping[str, bool]]


def _runs(tokens: list[_Token]) -> Iterator[list[_Token]]:
    """Neighbours whose ids count up while their numbers count up or down. The longest come first."""
    runs: list[list[_Token]] = []
    for token in tokens:
        step = _step(runs[-1][-1], token) if runs else 0
        if step and (len(runs[-1]) == 1 or step == _step(*runs[-1][:2])):
            runs[-1].append(token)
        else:
            runs.append([token])
    # A text can name only one series, so of two runs with the same text the shorter is written out.
    longest = {_shape(run[0][0]): run for run in sorted(runs, key=len)}
    for run in runs:
        yield from [run] if longest[_shape(run[0][0])] is run else ([token] for token in run)


def _shape(text: str) -> tuple[str, ...] | None:
    found = _NUMBERED.fullmatch(text)
    return found.group(1, 3) if found and "{n}" not in text else None


def _step(left: _Token, right: _Token) -> int:
    shape = _shape(left[0])
    if not shape or (shape, left[1] + 1, left[2]) != (_shape(right[0]), right[1], right[2]):
        return 0
    before, after = (int(token[0].removeprefix(shape[0]).removesuffix(shape[1])) for token in (left, right))
    return after - before if abs(after - before) == 1 else 0
