"""Runs engines on an exported file."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tokspec.exporting.losses import Witness
from tokspec.reports.model import Finding, Result
from tokspec.running.runner import Options, run
from tokspec_adapters.engine import Engine, parse_engine
from tokspec_adapters.source import Source
from tokspec_reference.errors import TokspecError

_LONG_TEXT = 1000


@dataclass
class Outcome:
    divergences: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def engines_to_try(names: Sequence[str], default: str) -> list[Engine]:
    engines = [parse_engine(name) for name in names or [default]]
    for engine in engines:
        if engine.file or not engine.adapter:
            raise TokspecError(f"{engine.label} cannot be given the exported file. Write -e NAME[==VERSION].")
    return engines


def try_engines(source: Source, engines: Sequence[Engine], file: Path, *, named: bool) -> Outcome:
    outcome = Outcome()
    for result in run([source], [replace(engine, file=file) for engine in engines], Options()).results:
        if result.verdict == "missing" and not named:
            outcome.notes.append(f"The file was not tested: {result.reason}")
        elif result.verdict == "missing":
            raise TokspecError(result.reason)
        elif not result.cases:
            outcome.divergences.append(f"{result.engine} could not run the file: {result.reason}")
        else:
            _add(result, outcome)
    return outcome


def _add(result: Result, outcome: Outcome) -> None:
    engine = f"{result.engine.partition('==')[0]} {result.version}"
    limits = list(filter(_is_limit_of_engine, result.findings))
    if len(limits) == len(result.findings):
        rest = ", except for what no file can change:" if limits else "."
        outcome.notes.append(f"{engine} ran it, and no difference was found in {result.cases:,} cases{rest}")
    for finding in result.findings:
        what = finding.mode if finding.op == "encode" else finding.op
        witness = Witness(finding.text, what, finding.expected, finding.failure or finding.actual)
        lines = [f"{engine}, {finding.cause}: {finding.summary}", *witness.lines("the engine")]
        (outcome.notes if finding in limits else outcome.divergences).extend(lines)


def _is_limit_of_engine(finding: Finding) -> bool:
    return finding.op == "stream" or (finding.failure is not None and len(finding.text) > _LONG_TEXT)
