"""Everything that Marian would refuse, or silently get wrong, in a .fsv file and in text for it."""

from collections.abc import Sequence
from pathlib import Path

from tokspec.factoring.text_lint import text_problems
from tokspec.lint.problem import Problem
from tokspec.sources.specs import open_source
from tokspec_adapters.writers.fsv_file import factor_table
from tokspec_reference.errors import TokspecError
from tokspec_reference.factors.fsv_table import parse_fsv


def problems(spec: str, text_files: Sequence[Path]) -> list[Problem]:
    """`spec` is a .fsv file, or any spec with factors."""
    if spec.lower().endswith(".fsv"):
        table, faults = parse_fsv(_content(spec))
    else:
        table, faults = factor_table(open_source(spec).tokenizer), []
    found = [
        Problem("error" if fatal else "warning", check, message, f"{spec}:{line}" if line else spec, fix)
        for line, check, message, fix, fatal in faults
    ]
    return found + [problem for path in text_files for problem in text_problems(table, path)]


def _content(name: str) -> bytes:
    try:
        return Path(name).read_bytes()
    except OSError as error:
        raise TokspecError(f"cannot read {name}: {error.strerror}") from None
