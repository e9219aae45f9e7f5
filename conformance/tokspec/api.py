"""The Python interface."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tokspec.reports.model import Report
from tokspec.sources.specs import open_source
from tokspec_reference.errors import TokspecError
from tokspec_reference.tokenizer import Tokenizer

__all__ = ["Report", "Tokenizer", "TokspecError", "check", "load"]


def load(spec: str | Path, overrides: Mapping[str, Any] | None = None, *, offline: bool = False) -> Tokenizer:
    """The reference tokenizer of a catalogue name, a YAML spec or a tokenizer file."""
    return open_source(spec, overrides, offline=offline).tokenizer


def check(
    specs: str | Path | Sequence[str | Path],
    engines: Any = (),
    *,
    depth: str = "standard",
    cases: str | Path | Sequence[str | Path] = (),
    overrides: Mapping[str, Any] | None = None,
    against: str | None = None,
    require: str | Sequence[str] = (),
    accept: str | Sequence[str] = (),
    timeout: float = 10.0,
    python: str | None = None,
    golden: bool = True,
    offline: bool = False,
) -> Report:
    """Runs specs against engines, as `tokspec check` does. With no engine it runs those installed."""
    from tokspec.running.choosing import choose_engines
    from tokspec.running.runner import Options, run

    sources = [open_source(spec, overrides, offline=offline) for spec in _several(specs)]
    if not sources:
        raise TokspecError("name at least one spec")
    baseline = choose_engines([against], python)[0] if against else None
    case_files = [Path(path) for path in _several(cases)]
    options = Options(depth, case_files, golden, timeout, baseline, _several(require), _several(accept))
    return run(sources, choose_engines(_several(engines), python), options, named=bool(engines))


def _several(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]
