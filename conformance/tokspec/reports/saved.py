"""Reports as JSON: written, read back, and merged."""

import json
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from tokspec.reports.model import FORMAT_VERSION, CodePoints, Corpus, Finding, Report, Result
from tokspec_reference.documents import Document
from tokspec_reference.errors import TokspecError
from tokspec_reference.validation import validate

Part = TypeVar("Part", CodePoints, Corpus, Finding, Result)


def render(report: Report) -> str:
    return json.dumps(report.as_json(), indent=2) + "\n"


def read_report(path: Path) -> Report:
    advice = "Save one with `tokspec report -o report.json`."
    try:
        data = json.loads(path.read_bytes(), parse_float=_number)
    except (ValueError, RecursionError) as error:
        raise TokspecError(f"{path} is not JSON, so it is no saved report: {error}. {advice}") from None
    if not isinstance(data, dict) or "tokspec_report" not in data:
        raise TokspecError(f'{path} is no saved report: it has no "tokspec_report" field. {advice}')
    if type(version := data["tokspec_report"]) is int and version > FORMAT_VERSION:
        raise TokspecError(
            f"{path} is a report of version {version}, and this tokspec reads up to {FORMAT_VERSION}. "
            "Upgrade tokspec."
        )
    validate(Document(data, str(path)), "report")
    return Report(list(map(_result, data["results"])), data.get("problems", []))


def merged(reports: Iterable[Report]) -> Report:
    """Every result and problem is kept. Only an exact copy is left out."""
    whole = Report([])
    for report in reports:
        whole.results += [result for result in report.results if result not in whole.results]
        whole.problems += [problem for problem in report.problems if problem not in whole.problems]
    return whole


def _number(written: str) -> float:
    """To JSON Schema 7.0 is a whole number, and some tools write it so."""
    return int(value) if (value := float(written)).is_integer() else value


def _result(data: dict[str, Any]) -> Result:
    findings = [
        _known(
            Finding,
            entry | {"code_points": entry.get("code_points") and _known(CodePoints, entry["code_points"])},
        )
        for entry in data["findings"]
    ]
    corpus = data.get("corpus") and _known(Corpus, data["corpus"])
    return _known(Result, data | {"findings": findings, "corpus": corpus})


def _known(kind: type[Part], data: dict[str, Any]) -> Part:
    """A later release may add fields without changing the version."""
    return kind(**{field.name: data[field.name] for field in fields(kind) if field.name in data})
