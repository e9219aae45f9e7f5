"""How a writer says what its format would lose."""

from collections.abc import Iterable, Mapping
from typing import Any

from tokspec_reference.errors import UnsupportedError
from tokspec_reference.spec import Spec

Changes = Mapping[str, Any]


class CannotHoldError(UnsupportedError):
    """`without` changes the spec so that it lacks the lost part. `hints` are texts that may show it."""

    def __init__(self, reason: str, without: Changes | None = None, hints: Iterable[str] = ()) -> None:
        super().__init__(reason)
        self.without, self.hints = without or {}, list(hints)


def dotted(*path: str | int) -> str:
    return ".".join(map(str, path))


def without_step(spec: Spec, step: Mapping[str, Any]) -> Changes:
    return {dotted(*path): None for path, found in spec.steps() if found is step}


def as_plain_bpe(spec: Spec, units: str) -> Changes:
    """The same tokens, merged in the order of their ids."""
    unknown = (spec.get("model") or {}).get("unknown")
    model = {"kind": "bpe", "units": units, "unknown": unknown if isinstance(unknown, int) else "drop"}
    return {"model": model if spec.get("vocabulary") else {"kind": "identity", "units": units}}
