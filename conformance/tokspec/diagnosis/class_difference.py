"""Which characters a cause moves to another class, and which neighbours make that show."""

from dataclasses import replace

from tokspec.cases.material import pattern_trees, spread
from tokspec.diagnosis.variant import Variant
from tokspec.reports.model import CodePoints
from tokspec_reference.pattern.tree import Chars, Choice, Node, Sequence, walk
from tokspec_reference.unicode.charset import CharSet
from tokspec_reference.unicode.tables import category, property_set

MAX_TRIED = 2_000

NEIGHBOURS = {
    "between spaces": ("a ", " a"),
    "after a letter": ("a", ""),
    "before a letter": ("", "a"),
    "after a digit": ("1", ""),
    "before a digit": ("", "1"),
    "after punctuation": ("!", ""),
    "before punctuation": ("", "!"),
}


def moved_characters(before: Variant, after: Variant) -> CharSet:
    """Empty unless the two read the same patterns with other classes."""
    old, new = ([node for tree in pattern_trees(v.spec) for node in walk(tree)] for v in (before, after))
    moved = CharSet()
    if list(map(_outline, old)) == list(map(_outline, new)):
        pairs = (
            (a, b) for a, b in zip(old, new, strict=True) if isinstance(a, Chars) and isinstance(b, Chars)
        )
        for one, other in dict.fromkeys(pairs):
            moved |= one.members ^ other.members
    return moved


def control_texts(before: Variant, after: Variant, text: str) -> list[str]:
    """The text with a moved character swapped for others of its category that did not move."""
    moved, version = moved_characters(before, after), before.spec.semantics().version
    character = next((c for c in text if ord(c) in moved), None)
    unmoved = property_set(category(ord(character), version), version) - moved if character else CharSet()
    ends = [unmoved.ranges[-1][1], unmoved.ranges[len(unmoved.ranges) // 2][0]] if unmoved else []
    return [text.replace(character or "", chr(number)) for number in ends]


def _outline(node: Node) -> object:
    if isinstance(node, Chars):
        return Chars
    return (
        (type(node), len(node.items))
        if isinstance(node, Sequence | Choice)
        else replace(node, body=Sequence(()))
    )


def code_points(before: Variant, after: Variant) -> CodePoints | None:
    if not (moved := moved_characters(before, after)):
        return None
    tried = [chr(number) for number in spread(list(moved), MAX_TRIED)]
    neighbours = {}
    for name, (left, right) in NEIGHBOURS.items():
        texts = [left + character + right for character in tried]
        neighbours[name] = sum(before.tokenizer.split(text) != after.tokenizer.split(text) for text in texts)
    return CodePoints(len(moved), [list(span) for span in moved.ranges], neighbours, len(tried))
