"""The catalogue of causes. Their names are stable: lock files and `--accept` use them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tokspec_reference.documents import read_document
from tokspec_reference.errors import TokspecError, suggestion

UNEXPLAINED = "unexplained"
WRONG_VOCABULARY = "wrong-vocabulary"
_OF_PINS = ("vanished", "lost-coverage", "changed-file")


@dataclass(frozen=True)
class Cause:
    effect: str
    fix: str


@cache
def causes() -> dict[str, Cause]:
    entries = read_document(Path(__file__).with_name("causes.yaml")).data
    return {name: Cause(**entry) for name, entry in entries.items()}


def usual_fix(cause: str) -> str:
    """Empty for a cause that a saved report has from a later release."""
    return causes()[cause].fix if cause in causes() else ""


def check_acceptable(names: Iterable[str]) -> None:
    for name in names:
        if name == UNEXPLAINED:
            raise TokspecError(
                "only a confirmed cause can be accepted. Pin the engine to tolerate exact answers."
            )
        if name == WRONG_VOCABULARY:
            raise TokspecError(
                f"{name} stops the run, so accepting it would pass an engine that was not tested"
            )
        if name in _OF_PINS:
            raise TokspecError(f"{name} is a change since the pin, not a cause. Pin again to accept it.")
        if name not in causes():
            raise TokspecError(f"there is no cause {name}. {suggestion(name, causes())}")
