"""The Python interface."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tokspec.sources.specs import open_source
from tokspec_reference.errors import TokspecError
from tokspec_reference.tokenizer import Tokenizer

__all__ = ["Tokenizer", "TokspecError", "load"]


def load(spec: str | Path, overrides: Mapping[str, Any] | None = None, *, offline: bool = False) -> Tokenizer:
    """The reference tokenizer of a catalogue name, a YAML spec or a tokenizer file."""
    return open_source(spec, overrides, offline=offline).tokenizer
