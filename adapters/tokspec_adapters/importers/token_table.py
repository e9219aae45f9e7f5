"""Writes special or added tokens as a spec lists them, with each run of numbered tokens as one series."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tokspec_adapters.importers.imported import stated
from tokspec_reference.spec import Fields

MIN_SERIES = 4

_MAX_STEP = 100
_NUMBERED = re.compile(r"([^0-9]*)(0|[1-9][0-9]{0,8})(?:\.([0-9]{1,9}))?([^0-9]*)")


class _Token(NamedTuple):
    text: str
    id: int
    options: Mapping[str, bool]
    template: str = ""
    """The text with `{n}` for its number, if it has just one."""
    number: int = 0
    decimals: int = 0


def token_table(tokens: Iterable[tuple[str, int, Mapping[str, bool]]]) -> Fields:
    """Each token is its text, its id and its options."""
    ordered = sorted((_parsed(*token) for token in tokens), key=lambda token: token.id)
    runs, texts = _runs(ordered), {token.text for token in ordered}
    # A template can name only one series, so shorter runs that share it are written out.
    longest = {run[0].template: run for run in sorted(runs, key=len)}
    table: Fields = {}
    for run in runs:
        first = run[0]
        if len(run) >= MIN_SERIES and longest[first.template] is run and first.template not in texts:
            step = abs(_step(first, run[1]))
            series = {"id": first.id, "numbers": [first.number, run[-1].number]}
            table[first.template] = series | stated(
                step=step > 1 and step, decimals=first.decimals, **first.options
            )
        else:
            table |= {t.text: {"id": t.id, **t.options} if t.options else t.id for t in run}
    return table


def _parsed(text: str, number: int, options: Mapping[str, bool]) -> _Token:
    if "{n}" in text or not (found := _NUMBERED.fullmatch(text)):
        return _Token(text, number, options)
    before, whole, fraction, after = found.groups("")
    return _Token(text, number, options, f"{before}{{n}}{after}", int(whole + fraction), len(fraction))


def _runs(tokens: list[_Token]) -> list[list[_Token]]:
    """Neighbours whose ids count up while their numbers move evenly."""
    runs: list[list[_Token]] = []
    for token in tokens:
        step = _step(runs[-1][-1], token) if runs else 0
        if step and (len(runs[-1]) == 1 or step == _step(*runs[-1][:2])):
            runs[-1].append(token)
        else:
            runs.append([token])
    return runs


def _step(left: _Token, right: _Token) -> int:
    """0 unless they could be neighbours in a series."""
    step = right.number - left.number
    expected = left._replace(text=right.text, id=left.id + 1, number=right.number)
    return step if right == expected and abs(step) <= _MAX_STEP else 0
