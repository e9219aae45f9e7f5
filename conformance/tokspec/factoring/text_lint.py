"""Factored text against its vocabulary."""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from tokspec.corpus.reader import Unreadable, read_corpus
from tokspec.lint.problem import Problem
from tokspec_reference.caching import TextCache
from tokspec_reference.errors import suggestion
from tokspec_reference.factors.escaping import escape_lemma
from tokspec_reference.factors.table import UNKNOWN, FactorTable, tokens_of

MAX_LISTED = 10_000
"""For errors, and again for warnings: the wrong vocabulary makes a fault of every token in a corpus."""


def text_problems(table: FactorTable, path: Path) -> list[Problem]:
    """Each error at each line that has it, and each warning at its first line."""
    errors: list[Problem] = []
    warnings: dict[str, Problem] = {}
    counts, unlisted = Counter[str](), Counter[str]()
    for problem, row in _occurrences(table, path):
        if problem.severity == "error" and len(errors) < MAX_LISTED:
            errors.append(replace(problem, place=f"{path}:{row}"))
        elif problem.severity == "warning" and (problem.message in warnings or len(warnings) < MAX_LISTED):
            counts[problem.message] += 1
            if problem.message not in warnings:
                warnings[problem.message] = replace(problem, place=f"{path}:{row}")
        else:
            unlisted[problem.severity] += 1
    repeated = (
        replace(problem, message=f"{message} (on {counts[message]:,} lines)")
        if counts[message] > 1
        else problem
        for message, problem in warnings.items()
    )
    notes = (
        Problem("note", "unlisted", f"{n:,} more {kind}s are not listed", str(path))
        for kind, n in unlisted.items()
    )
    return [*errors, *repeated, *notes]


def _occurrences(table: FactorTable, path: Path) -> Iterator[tuple[Problem, int]]:
    rows, check = read_corpus([path]), TextCache(partial(_token_problems, table))
    if _starts_with_bom(path):
        message = f"Marian reads the byte order mark (BOM) as text, so the first token becomes {UNKNOWN}"
        yield Problem("warning", "bom", message, fix="Save the file without one."), 1
    for row in rows:
        if isinstance(row, Unreadable):
            yield Problem("error", "unreadable", row.cause), row.row
        elif found := list(filter(None, map(check.__getitem__, tokens_of(row.text)))):
            distinct = {problem.message: problem for problems in found for problem in problems}
            yield from ((problem, row.row) for problem in distinct.values())


def _starts_with_bom(path: Path) -> bool:
    if not path.is_file():
        return False  # Looking would use up a pipe.
    with path.open("rb") as file:
        return file.read(3) == BOM_UTF8


def _token_problems(table: FactorTable, token: str) -> tuple[Problem, ...]:
    lemma, slots, unknown = table.read(token)
    if unknown is not None:
        return (_unknown(table, token, unknown),)
    if lemma is None:
        return (
            Problem("error", "no-lemma", f"{token} has no lemma", fix=r"Write a bar as \x7C.", text=token),
        )
    name, found = table.lemmas[lemma], []
    for group, has in table.mismatches(table.carried[lemma], slots):
        if has:
            check, message = "missing-factor", f"{token} needs a factor of the group _{group.name}"
            fix = f"Add one, such as |{group.factors[0]}, or remove _has_{group.name} from the lemma {name}."
        else:
            check, message = "extra-factor", f"{token} cannot take a factor of the group _{group.name}"
            fix = f"Remove the factor, or add _has_{group.name} to the lemma {name}."
        found.append(Problem("error", check, message, fix=fix, text=token))
    read_as = table.spell(lemma, slots)
    if set(token.split("|")) - {"", *read_as.split("|")}:
        message = f"{token} has two factors of one group, and Marian reads it as {read_as}"
        found.append(Problem("warning", "overridden-factor", message, fix="Keep one of them.", text=token))
    return tuple(found)


def _unknown(table: FactorTable, token: str, field: str) -> Problem:
    if "\t" in token:
        check, what, fix = "tab", "a tab does not separate tokens", "Use a space."
    elif "\r" in token:
        check, what, fix = "line-ends", "CR alone does not end a line", "Save the file with LF or CRLF."
    elif token.lstrip("|").split("|")[0] != field:
        check, what = "unknown-factor", f"{field} is not a factor"
        fix = f"Declare it, or correct it. {suggestion(field, table.places)}"
    else:
        check, what, escaped = "unknown-lemma", f"{field} is not a lemma", escape_lemma(field, table.places)
        if escaped in table.numbers or field[0] in "#_":
            fix = f"Write it as {escaped}, here and in the vocabulary."
        else:
            fix = f"Add `{field} : _lemma` and its _has_ flags to the vocabulary, or cut it into lemmas."
    return Problem("warning", check, f"{what}, so the token becomes {UNKNOWN}", fix=fix, text=token)
