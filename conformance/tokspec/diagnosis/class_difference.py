"""Which characters a cause moves to another class, and which neighbours make that show."""

from tokspec.cases.material import pattern_trees, spread
from tokspec.diagnosis.variant import Variant
from tokspec.reports.model import CodePoints
from tokspec_reference.pattern.tree import Chars, walk
from tokspec_reference.unicode.charset import CharSet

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


def code_points(before: Variant, after: Variant) -> CodePoints | None:
    """None unless the two read the same patterns with other classes."""
    old, new = ([node for tree in pattern_trees(v.spec) for node in walk(tree)] for v in (before, after))
    if list(map(type, old)) != list(map(type, new)):
        return None
    moved = CharSet()
    for one, other in zip(old, new, strict=True):
        if isinstance(one, Chars) and isinstance(other, Chars):
            moved |= one.members ^ other.members
    if not moved:
        return None
    tried = [chr(number) for number in spread(list(moved), MAX_TRIED)]
    neighbours = {
        name: sum(
            before.tokenizer.split(text) != after.tokenizer.split(text)
            for text in (left + c + right for c in tried)
        )
        for name, (left, right) in NEIGHBOURS.items()
    }
    return CodePoints(len(moved), [list(span) for span in moved.ranges], neighbours, len(tried))
