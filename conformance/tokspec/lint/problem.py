"""One thing that a lint check found."""

from dataclasses import dataclass
from typing import Literal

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
