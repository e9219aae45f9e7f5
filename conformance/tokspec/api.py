"""The Python interface."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tokspec.reports.model import Report
from tokspec.sources.specs import open_source
from tokspec_reference.errors import TokspecError
from tokspec_reference.streaming import StreamDecoder
from tokspec_reference.tokenizer import Tokenizer

if TYPE_CHECKING:
    from tokspec.pinning.request import Request
    from tokspec_adapters.engine import Engine

__all__ = ["Report", "StreamDecoder", "Tokenizer", "TokspecError", "check", "load", "pin"]

Paths = str | Path | Sequence[str | Path]


def load(spec: str | Path, overrides: Mapping[str, Any] | None = None, *, offline: bool = False) -> Tokenizer:
    """The reference tokenizer of a catalogue name, a YAML spec or a tokenizer file."""
    return open_source(spec, overrides, offline=offline).tokenizer


def check(
    specs: Paths = (),
    engines: Any = (),
    *,
    lock: str | Path | None = None,
    depth: str | None = None,
    cases: Paths = (),
    overrides: Mapping[str, Any] | None = None,
    against: Any = None,
    require: str | Sequence[str] = (),
    accept: str | Sequence[str] = (),
    timeout: float | None = None,
    python: str | None = None,
    golden: bool | None = None,
    offline: bool = False,
) -> Report:
    """Runs specs against engines, as `tokspec check` does. With no engine it runs those installed.

    An engine is a name, `cmd:COMMAND`, a function from text to ids, an object with `encode`, or what
    `tokspec.engine` makes. Pairs that `lock` pins are replayed; with no spec, all of them are.
    """
    from tokspec.pinning.checking import check as check_request

    chosen = {"depth": depth, "golden": golden, "timeout": timeout, "require": require, "accept": accept}
    baseline = {} if against is None else {"against": _engines(against, python, offline)[0]}
    request = _request(specs, engines, cases, overrides, python, offline, chosen | baseline)
    if not request.specs and lock is None:
        raise TokspecError("name at least one spec, or a lock")
    return check_request(request, None if lock is None else Path(lock))


def pin(
    specs: Paths = (),
    engines: Any = (),
    *,
    lock: str | Path = "tokspec.lock",
    note: str = "",
    depth: str | None = None,
    cases: Paths = (),
    overrides: Mapping[str, Any] | None = None,
    require: str | Sequence[str] = (),
    accept: str | Sequence[str] = (),
    timeout: float | None = None,
    python: str | None = None,
    golden: bool | None = None,
    offline: bool = False,
) -> Report:
    """Records today's behaviour, as `tokspec pin` does. Raises, and writes nothing, if a pair cannot run."""
    from tokspec.pinning.recording import pin as pin_request

    chosen = {"depth": depth, "golden": golden, "timeout": timeout, "require": require, "accept": accept}
    report = pin_request(
        _request(specs, engines, cases, overrides, python, offline, chosen), Path(lock), note
    )
    if report.problems:
        raise TokspecError("\n".join(["nothing was pinned", *report.problems]))
    return report


def _request(
    specs: Paths,
    engines: Any,
    cases: Paths,
    overrides: Mapping[str, Any] | None,
    python: str | None,
    offline: bool,
    chosen: dict[str, Any],
) -> "Request":
    from tokspec.pinning.request import Request

    if chosen["timeout"] is not None and not chosen["timeout"] > 0:
        raise TokspecError("timeout must be a positive number of seconds")
    for key in ("require", "accept"):
        chosen[key] = [name.strip() for names in _several(chosen[key]) for name in names.split(",")] or None
    chosen["case_files"] = [Path(path) for path in _several(cases)] or None
    given = {key: value for key, value in chosen.items() if value is not None}
    return Request(
        _several(specs), _engines(engines, python, offline), given, overrides or {}, offline, python
    )


def _engines(given: Any, python: str | None, offline: bool) -> "list[Engine]":
    from tokspec.testing.callables import engine
    from tokspec_adapters.engine import Engine, parse_engine

    engines, seen = [], Counter[str]()
    for one in _several(given):
        if isinstance(one, str):
            engines += [] if seen[one] else [parse_engine(one, python, offline)]
            seen[one] += 1
            continue
        made = one if isinstance(one, Engine) else engine(one)
        seen[made.label] += 1  # Two lambdas have one name, and each needs its own column.
        engines.append(
            replace(made, label=f"{made.label} {seen[made.label]}") if seen[made.label] > 1 else made
        )
    return engines


def _several(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]
