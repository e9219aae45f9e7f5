"""Patterns that other engines read differently, or that are slow on long runs."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from tokspec.automata.cuts import Cut
from tokspec.automata.differences import differing_texts
from tokspec.automata.runs import slow_runs
from tokspec.lint.problem import Problem, Severity
from tokspec_reference.errors import PatternError
from tokspec_reference.pattern.matcher import matcher
from tokspec_reference.pattern.parser import parse
from tokspec_reference.semantics import DIALECTS, Semantics

# Nearly every pattern has a class that some engine fills differently, so those are only notes.
_CONSTRUCTS: dict[str, tuple[Severity, str, str]] = {
    "counted_plus": ("warning", "A + after a count, as in {1,3}+,", "Leave the + out, or write (?>X{1,3})."),
    "dollar": ("warning", "$", r"For the end of the text, write (?![\s\S])."),
    "caret": ("warning", "^", r"For the start of the text, write (?<![\s\S])."),
    "dot": ("warning", "The dot", r"Write a class, such as [^\n]."),
    "nested_classes": ("note", "[ or && inside a class", "Escape it, or write the class out."),
    "space": ("note", r"\s", ""),
    "word": ("note", r"\w or \b", ""),
    "digit": ("note", r"\d", ""),
    "case_folding": ("note", "(?i)", ""),
}


def dialect_problems(source: str, semantics: Semantics, place: str) -> Iterator[Problem]:
    """A construct counts only if reading it another engine's way changes the matches in some text."""
    for field, (severity, construct, fix) in _CONSTRUCTS.items():
        readings: dict[Any, list[str]] = {}
        for dialect, fields in DIALECTS.items():
            readings.setdefault(getattr(Semantics(semantics.version, **fields), field), []).append(dialect)
        texts = {
            " and ".join(dialects): text
            for value, dialects in readings.items()
            if (text := _read_differently(source, semantics, {field: value})) is not None
        }
        if texts:
            (engines, text), *others = texts.items()
            message = f"{construct} has another meaning in {engines}, which changes the matches in this text."
            message += f" It differs in {', '.join(name for name, _ in others)} too." if others else ""
            yield Problem(severity, "dialect", message, place, fix, text)


def _read_differently(source: str, semantics: Semantics, reading: Mapping[str, Any]) -> str | None:
    ours = parse(source, semantics).tree
    try:
        theirs = parse(source, replace(semantics, **reading)).tree
    except PatternError:
        return None  # The spec does not define that reading, so no text can be confirmed.
    texts = islice(differing_texts([Cut(ours)], [Cut(theirs)]), 1) if ours != theirs else ()
    return next((text for text in texts if matcher(ours).spans(text) != matcher(theirs).spans(text)), None)


def speed_problems(source: str, semantics: Semantics, place: str) -> Iterator[Problem]:
    for _, text in islice(slow_runs(parse(source, semantics).tree), 1):
        message = "A run like this takes quadratic time, because each search in it reads all the rest of it."
        fix = r"Match the run in one go, or start only at its beginning, as in (?<!\s)\s+$."
        yield Problem("warning", "slow-run", message, place, fix, text)
