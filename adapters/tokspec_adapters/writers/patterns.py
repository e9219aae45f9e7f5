"""What writers need to know about a pattern."""

from collections.abc import Callable

from tokspec_reference.pattern.tree import (
    Atomic,
    Chars,
    Choice,
    Node,
    Repeat,
    Sequence,
    first_characters,
    width,
)
from tokspec_reference.semantics import Semantics
from tokspec_reference.unicode.charset import EVERYTHING, CharSet

Spelling = Callable[[str, Semantics], str]
"""Gives the text that stands in an engine's file for a pattern with these semantics."""


def as_written(source: str, _semantics: Semantics) -> str:
    return source


def leaves_nothing_unmatched(tree: Node) -> bool:
    """True only if the matches cover every text. It can miss an unusual pattern that does."""
    return width(tree)[0] > 0 and _sure_starts(tree) == EVERYTHING


def _sure_starts(node: Node) -> CharSet:
    """Characters at which the node matches whatever follows."""
    found = CharSet()
    match node:
        case Chars(members):
            return members
        case Atomic(body) | Repeat(body, 1):
            return _sure_starts(body)
        case Choice(items):
            for item in items:
                found |= _sure_starts(item)
        case Sequence(items):
            required = [
                n for n, item in enumerate(items) if not (isinstance(item, Repeat) and not item.least)
            ]
            if len(required) == 1:
                found = _sure_starts(items[required[0]])
                for item in items[: required[0]]:
                    if isinstance(item, Repeat) and item.mode == "possessive":
                        found -= first_characters(item)
    return found
