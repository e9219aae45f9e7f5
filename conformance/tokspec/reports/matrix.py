"""Results as a table of specs by engines, in which every result has a cell of its own."""

from dataclasses import dataclass, field

from tokspec.reports import phrases
from tokspec.reports.model import Result


@dataclass
class EngineColumn:
    engine: str
    detail: str
    """Its version, and whatever else tells it from another column."""
    by_spec: dict[str, Result] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return f"{self.engine} {self.detail}".rstrip()


def specs_of(results: list[Result]) -> list[str]:
    return list(dict.fromkeys(result.spec for result in results))


def columns_of(results: list[Result]) -> list[EngineColumn]:
    """Two versions of an engine are two columns, and so are two runs of one version on one spec."""
    runs: dict[tuple[str, str], list[EngineColumn]] = {}
    # A pair that did not run may not know its version or baseline, so it is placed last.
    for result in sorted(results, key=lambda result: not result.cases):
        # A pinned pair is against its pin only while it has changed, which is no reason to move it.
        baseline = "" if result.against == "the pin" else phrases.baseline(result)
        parts = phrases.shown_version(result), baseline, "scan" * bool(result.corpus)
        detail = " ".join(filter(None, parts))
        if not result.cases:
            detail = next((d for e, d in runs if e == result.engine and _extends(d, detail)), detail)
        columns = runs.setdefault((result.engine, detail), [])
        if all(result.spec in column.by_spec for column in columns):
            number = f" run {len(columns) + 1}" if columns else ""
            columns.append(EngineColumn(result.engine, (detail + number).strip()))
        next(column for column in columns if result.spec not in column.by_spec).by_spec[result.spec] = result
    engines = list(dict.fromkeys(result.engine for result in results))
    return sorted((c for columns in runs.values() for c in columns), key=lambda c: engines.index(c.engine))


def _extends(detail: str, start: str) -> bool:
    return not start or f"{detail} ".startswith(f"{start} ")
