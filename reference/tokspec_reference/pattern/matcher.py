"""Runs a parsed pattern on `re`, with every class spelled out so that `re`'s own tables play no part.

`re` tests a class of the Basic Multilingual Plane in one step, but walks through ranges above it. So most
characters above it are swapped for stand-ins while matching: one surrogate for each group of them that
the pattern cannot tell apart. Text never holds a surrogate, so the stand-ins clash with nothing.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate

from tokspec_reference.pattern.tree import (
    TEXT_END,
    TEXT_START,
    Atomic,
    Chars,
    Choice,
    Look,
    Node,
    Repeat,
    Sequence,
    classes,
    walk,
    width,
)
from tokspec_reference.unicode.blocks import BlockLetters
from tokspec_reference.unicode.charset import CharSet, partition

Span = tuple[int, int]

_ASCII = CharSet([(0, 0x7F)])
# Emoji stay as they are: they are common, and most classes have one range of them or none.
_UPPER_PLANES = CharSet([(0x10000, 0x10FFFF)]) - CharSet([(0x1F1E6, 0x1FAFF)])
_UPPER_CHARACTER = re.compile(_UPPER_PLANES.as_class())
_SURROGATES = range(0xD800, 0xE000)
_FEW_RANGES = 8


def write(node: Node, write_class: Callable[[CharSet], str]) -> str:
    """The pattern in syntax that `re` and `regex` read alike, with no capturing group."""
    if node in (TEXT_START, TEXT_END):
        return r"\A" if node == TEXT_START else r"\Z"
    match node:
        case Chars(members):
            return write_class(members)
        case Sequence(items):
            return "".join(write(item, write_class) for item in items)
        case Choice(items):
            return "(?:" + "|".join(write(item, write_class) for item in items) + ")"
        case Atomic(body):
            return f"(?>{write(body, write_class)})"
        case Look(body, behind, negated):
            return f"(?{'<' * behind}{'!' if negated else '='}{write(body, write_class)})"
        case Repeat(body, least, most, mode):
            count = f"{{{least},{'' if most is None else most}}}"
            if isinstance(body, Chars):
                return write(body, write_class) + count + {"greedy": "", "lazy": "?", "possessive": "+"}[mode]
            # Early 3.11 releases get possessive groups wrong, but not atomic ones.
            repeat = f"(?:{write(body, write_class)}){count}{'?' * (mode == 'lazy')}"
            return f"(?>{repeat})" if mode == "possessive" else repeat


class Matcher:
    def __init__(self, tree: Node) -> None:
        self._tree = tree
        self.can_be_empty = width(tree)[0] == 0

    def spans(self, text: str) -> list[Span]:
        """Where the matches lie. An empty match counts unless it touches the end of the one before."""
        compiled, subject = self._prepare(text)
        if not self.can_be_empty:
            return [found.span() for found in compiled.finditer(subject)]
        return list(_spans_with_empties(compiled, subject))

    def matches(self, text: str) -> list[str]:
        """The matches that are not empty."""
        compiled, subject = self._prepare(text)
        if not self.can_be_empty:
            found = compiled.findall(subject)
            if subject is text or _restore(found, text):
                return found
        return [text[start:end] for start, end in self.spans(text) if start < end]

    def between(self, text: str) -> list[str]:
        """What lies before, between and after the matches, empty or not."""
        compiled, subject = self._prepare(text)
        if subject is text and not self.can_be_empty:
            return compiled.split(text)
        edges = [0, *(edge for span in self.spans(text) for edge in span), len(text)]
        return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]

    def starts_among(self, text: str, positions: list[int]) -> set[int]:
        """Those of the positions at which the pattern matches."""
        compiled, subject = self._prepare(text)
        return {position for position in positions if compiled.match(subject, position)}

    def _prepare(self, text: str) -> tuple[re.Pattern[str], str]:
        if text.isascii():
            return self._for_ascii, text
        if not self._upper_blocks or len(text.encode("utf-16-le")) == 2 * len(text):
            return self._for_any_text, text
        return self._for_any_text, _UPPER_CHARACTER.sub(self._stand_in, text)

    @cached_property
    def _for_ascii(self) -> re.Pattern[str]:
        return self._compile(lambda members: (members & _ASCII).as_class())

    @cached_property
    def _for_any_text(self) -> re.Pattern[str]:
        def with_stand_ins(members: CharSet) -> str:
            blocks = zip(_SURROGATES, self._upper_blocks, strict=False)
            stand_ins = [(surrogate, surrogate) for surrogate, block in blocks if block.first() in members]
            ranges = [*(members - _UPPER_PLANES).ranges, *stand_ins]
            body = "".join(f"{re.escape(chr(low))}-{re.escape(chr(high))}" for low, high in ranges)
            return f"[{body}]" if len(members) > 1 or stand_ins else members.as_class()

        return self._compile(with_stand_ins if self._upper_blocks else CharSet.as_class)

    @cached_property
    def _upper_blocks(self) -> list[CharSet]:
        """The groups that get a stand-in; none if the pattern has too few ranges up there to be slow."""
        upper = [members & _UPPER_PLANES for members in classes(self._tree)]
        if all(len(members.ranges) <= _FEW_RANGES for members in upper):
            return []
        blocks = [block for block in partition([_UPPER_PLANES, *upper]) if block.first() > 0xFFFF]
        return blocks if len(blocks) <= len(_SURROGATES) else []

    @cached_property
    def _stand_in(self) -> Callable[[re.Match[str]], str]:
        stand_ins = BlockLetters(self._upper_blocks, _SURROGATES.start)
        return lambda found: stand_ins[ord(found[0])]

    def _compile(self, write_class: Callable[[CharSet], str]) -> re.Pattern[str]:
        source = write(self._tree, write_class)
        behind = [width(node.body) for node in walk(self._tree) if isinstance(node, Look) and node.behind]
        if all(shortest == longest for shortest, longest in behind):
            return re.compile(source)
        import regex  # `re` cannot look behind by a varying amount.

        return regex.compile(source)  # type: ignore[return-value]


@lru_cache(maxsize=256)
def matcher(tree: Node) -> Matcher:
    """Shared, because compiling spelled-out classes takes milliseconds."""
    return Matcher(tree)


def _spans_with_empties(compiled: re.Pattern[str], text: str) -> Iterator[Span]:
    position, last_end = 0, -1
    while position <= len(text) and (found := compiled.search(text, position)):
        start, end = found.span()
        if start < end or start != last_end:
            yield start, end
        position, last_end = end + (start == end), end


def _restore(matches: list[str], text: str) -> bool:
    """Puts the real characters back into matches that cover the whole text; False if they do not."""
    ends = list(accumulate(map(len, matches), initial=0))
    if ends[-1] != len(text):
        return False
    position = 0
    while found := _UPPER_CHARACTER.search(text, position):
        index = bisect_right(ends, found.start())
        position = ends[index]
        matches[index - 1] = text[ends[index - 1] : position]
    return True
