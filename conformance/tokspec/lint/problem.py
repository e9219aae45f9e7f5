"""One thing that a lint check found."""

from dataclasses import dataclass
from typing import Literal

from tokspec_reference.documents import FieldPath
from tokspec_reference.spec import Spec

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Problem:
    severity: Severity
    check: str
    """The check's stable name, such as `lost-character`."""
    message: str
    place: str = ""
    """FILE:LINE."""
    fix: str = ""
    text: str | None = None
    """A text that shows the problem."""


def place_of(spec: Spec, path: FieldPath) -> str:
    """Where a field, or the nearest one around it, was written. An imported spec has no lines."""
    place = str(spec.error(path, "")).removesuffix(": " + ".".join(map(str, path)))
    return "" if place == spec.name else place
