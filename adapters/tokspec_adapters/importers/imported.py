"""What every converter returns, and the parts of a spec that they all write."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tokspec_adapters.storage import file_sha256
from tokspec_reference.spec import Fields

UNICODE_VERSION = "16.0"
"""That of the patterns in tiktoken 0.14 and in tokenizers 0.23 and 1.0."""


@dataclass
class Imported:
    fields: Fields
    """A spec's fields. Each `file` is an absolute path."""
    notes: list[str] = field(default_factory=list)
    """What the user should know: contradictions, assumptions, and settings that are not applied."""


def authority(engine: str, version: str) -> Fields:
    return {"authority": {"engine": engine, "version": version}, "unicode": {"version": UNICODE_VERSION}}


def file_entry(path: Path, format_name: str | None = None) -> Fields:
    entry = {"file": str(path.absolute()), "sha256": file_sha256(path), "size": path.stat().st_size}
    return {"format": format_name, **entry} if format_name else entry


def stated(**fields: Any) -> Fields:
    """The fields that are not false or empty, which a spec leaves out."""
    return {key: value for key, value in fields.items() if value}
