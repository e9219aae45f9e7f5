"""The stages of a streaming decoder that work on one text, which arrives in stretches."""

import re
from collections.abc import Callable

from tokspec_reference.decode import TokenStep, bytes_to_text
from tokspec_reference.errors import TextError
from tokspec_reference.pattern.matcher import matcher
from tokspec_reference.pattern.parser import parse
from tokspec_reference.pattern.tree import TEXT_START, Chars, Choice, Look, Node, Sequence
from tokspec_reference.spec import Fields, Spec
from tokspec_reference.unicode.charset import CharSet

Stage = Callable[[list[str], bool], list[str]]
"""Takes what has arrived and whether that is all, and gives what is now certain."""

# The start of a well-formed character, at the end of the bytes.
_UNFINISHED = re.compile(
    rb"(?:[\xc2-\xf4]|\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f]"
    rb"|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]?)?\Z"
)


class Utf8Stream:
    """Holds back bytes that may yet become a character."""

    def __init__(self, policy: str) -> None:
        self._policy, self._held = policy, b""

    def decode(self, data: bytes, final: bool) -> str:
        data = self._held + data
        unfinished = None if final else _UNFINISHED.search(data, max(0, len(data) - 3))
        cut = unfinished.start() if unfinished else len(data)
        self._held = data[cut:]
        try:
            return bytes_to_text(data[:cut], self._policy)
        except TextError:
            raise TextError("the ids so far are not UTF-8, and decode.invalid_utf8 is error") from None


def held_to_end(function: TokenStep, joined: bool = True) -> Stage:
    """For a step whose result can depend on the very last id."""
    held: list[str] = []

    def stage(items: list[str], final: bool) -> list[str]:
        held.extend(items)
        return function(["".join(held)] if joined else held) if final else []

    return stage


def start_stripped(prefix: str) -> Stage:
    start: str | None = ""

    def stage(items: list[str], final: bool) -> list[str]:
        nonlocal start
        if start is None:
            return items
        start += "".join(items)
        if len(start) < len(prefix) and prefix.startswith(start) and not final:
            return []
        text, start = start.removeprefix(prefix), None
        return [text]

    return stage


def text_stages(step: Fields, spec: Spec) -> list[Stage]:
    if "substitute" in step:
        return [_substituted(old, new) for old, new in step["substitute"].items()]
    return [_Replacer(parse(step["replace"], spec.semantics(step)).tree, step["with"])]


def _substituted(old: str, new: str) -> Stage:
    held = ""

    def stage(items: list[str], final: bool) -> list[str]:
        nonlocal held
        *parts, tail = (held + "".join(items)).split(old)
        starts = () if final else range(max(0, len(tail) - len(old) + 1), len(tail))
        cut = next((start for start in starts if old.startswith(tail[start:])), len(tail))
        held = tail[cut:]
        return [new.join([*parts, tail[:cut]])]

    return stage


class _Replacer:
    """No match sees past a character that the pattern cannot take, so the text up to one is settled."""

    def __init__(self, tree: Choice, replacement: str) -> None:
        self._matcher, self._replacement = matcher(tree), replacement
        self._takes = _takeable(tree)
        starts = (branch.items[:1] if isinstance(branch, Sequence) else (branch,) for branch in tree.items)
        self._only_at_start = all(start == (TEXT_START,) for start in starts)
        self._settled = ""
        """The last character passed on, which lookbehinds still need."""
        self._held: list[str] = []

    def __call__(self, items: list[str], final: bool) -> list[str]:
        if self._settled and self._only_at_start:
            held, self._held = self._held, []
            return held + items
        new = "".join(items)
        cut = len(new)
        while cut and not final and ord(new[cut - 1]) in self._takes:
            cut -= 1
        if not cut and not final:
            self._held.append(new)
            return []
        text = "".join([self._settled, *self._held, new[:cut]])
        parts, position = [], len(self._settled)
        for start, end in self._matcher.spans(text) if text else ():
            if start >= len(self._settled) and (start < len(text) or final):
                parts += [text[position:start], self._replacement]
                position = end
        self._settled, self._held = text[-1:], [new[cut:]]
        return [*parts, text[position:], *(self([], final) if self._only_at_start and text else ())]


def _takeable(node: Node) -> CharSet:
    """What a match or a lookaround can step over. A look at one character steps over none."""
    if isinstance(node, Chars):
        return node.members
    if isinstance(node, Sequence | Choice):
        return CharSet(span for item in node.items for span in _takeable(item).ranges)
    return CharSet() if isinstance(node, Look) and isinstance(node.body, Chars) else _takeable(node.body)
