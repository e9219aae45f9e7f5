"""Which specs and engines a run covers."""

from collections.abc import Mapping, Sequence
from typing import Any

from tokspec.sources.specs import open_source
from tokspec_adapters.adapter import built_in_adapters
from tokspec_adapters.engine import Engine, parse_engine
from tokspec_adapters.source import Source

EMBEDDED = ("gpt2-pattern", "tiny-bpe", "tiny-sp-bpe", "tiny-unigram", "tiny-wordpiece")
"""What runs when no spec is named: one of each kind that needs no download."""


def choose_engines(named: Sequence[str], python: str | None = None, offline: bool = False) -> list[Engine]:
    """Those named, or else the usual ones. One that is not installed says so in the report."""
    usual = [name for name, adapter in built_in_adapters().items() if adapter.by_default]
    names = named or sorted(usual, key=lambda name: (name.startswith("re"), name))
    return [parse_engine(name, python, offline) for name in dict.fromkeys(names)]


def choose_sources(named: Sequence[str], overrides: Mapping[str, Any], offline: bool) -> list[Source]:
    return [
        open_source(name, overrides, offline=offline or not named)
        for name in dict.fromkeys(named or EMBEDDED)
    ]
