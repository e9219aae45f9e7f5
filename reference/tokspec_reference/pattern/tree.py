"""A parsed pattern. Anchors and word boundaries are lookarounds, and every class is spelled out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tokspec_reference.unicode.charset import EVERYTHING, CharSet


@dataclass(frozen=True)
class Chars:
    members: CharSet


@dataclass(frozen=True)
class Sequence:
    items: tuple["Node", ...]


@dataclass(frozen=True)
class Choice:
    """Branches tried in order."""

    items: tuple["Node", ...]


@dataclass(frozen=True)
class Repeat:
    body: "Node"
    least: int
    most: int | None
    mode: Literal["greedy", "lazy", "possessive"] = "greedy"


@dataclass(frozen=True)
class Look:
    body: "Node"
    behind: bool = False
    negated: bool = False


@dataclass(frozen=True)
class Atomic:
    body: "Node"


Node = Chars | Sequence | Choice | Repeat | Look | Atomic

ANY = Chars(EVERYTHING)
TEXT_START = Look(ANY, behind=True, negated=True)
TEXT_END = Look(ANY, negated=True)


@dataclass(frozen=True)
class Pattern:
    source: str
    tree: Choice
    branches: tuple[str, ...]
    """The source of each top-level branch, in the order of `tree.items`."""


def walk(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Sequence | Choice):
        for item in node.items:
            yield from walk(item)
    elif not isinstance(node, Chars):
        yield from walk(node.body)


def classes(node: Node) -> list[CharSet]:
    """The distinct character sets in a pattern, in order of appearance."""
    return list(dict.fromkeys(inner.members for inner in walk(node) if isinstance(inner, Chars)))


def width(node: Node) -> tuple[int, float]:
    """The fewest and the most characters that a match can take."""
    match node:
        case Chars():
            return 1, 1
        case Look():
            return 0, 0
        case Atomic(body):
            return width(body)
        case Repeat(body, least, most):
            shortest, longest = width(body)
            return shortest * least, longest and most != 0 and longest * (most or float("inf"))
    shorts, longs = zip(*map(width, node.items), strict=True) if node.items else ((0,), (0,))
    return (sum(shorts), sum(longs)) if isinstance(node, Sequence) else (min(shorts), max(longs))


def first_characters(node: Node) -> CharSet:
    """Every character that can start a match, and perhaps more: lookarounds are not consulted."""
    match node:
        case Chars(members):
            return members
        case Look():
            return CharSet()
        case Repeat(body) | Atomic(body):
            return first_characters(body)
    found = CharSet()
    for item in node.items:
        found |= first_characters(item)
        if isinstance(node, Sequence) and width(item)[0]:
            break
    return found
