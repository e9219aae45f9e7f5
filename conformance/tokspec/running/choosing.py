"""Which specs and engines a run covers."""

from collections.abc import Mapping, Sequence
from typing import Any

from tokspec.sources.specs import is_embedded, open_source
from tokspec_adapters.adapter import built_in_adapters
from tokspec_adapters.engine import Engine, parse_engine
from tokspec_adapters.source import Source
from tokspec_reference.spec import catalogue, load_spec


def choose_engines(named: Sequence[str], python: str | None = None, offline: bool = False) -> list[Engine]:
    """Those named, or else the usual ones. One that is not installed says so in the report."""
    usual = [name for name, adapter in built_in_adapters().items() if adapter.by_default]
    names = named or sorted(usual, key=lambda name: (name.startswith("re"), name))
    return [parse_engine(name, python, offline) for name in dict.fromkeys(names)]


def choose_sources(named: Sequence[str], overrides: Mapping[str, Any], offline: bool) -> list[Source]:
    """Those named, or else the embedded ones, which download nothing."""
    if named:
        return [open_source(name, overrides, offline=offline) for name in dict.fromkeys(named)]
    embedded = [name for name, path in catalogue().items() if is_embedded(load_spec(path))]
    return [open_source(name, overrides, offline=True) for name in embedded]
