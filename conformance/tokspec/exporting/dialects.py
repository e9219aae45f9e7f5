r"""Spells a pattern so that other regex engines read it as the spec does.

What those engines already read right keeps its spelling: a whole pattern, else a branch, else a class.
The rest is written from the parsed tree, so `\p{N}{1,3}+` becomes `(?>\p{N}{1,3})`.
"""

import re
from collections.abc import Sequence as Several

from tokspec_reference.errors import PatternError
from tokspec_reference.pattern.parser import parse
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
    walk,
    width,
)
from tokspec_reference.semantics import DIALECTS, Semantics
from tokspec_reference.unicode.charset import EVERYTHING, CharSet

ENGINE_UNICODE = "16.0"
"""The version in the patterns of tiktoken 0.14 and of tokenizers 0.23 and 1.0."""
FANCY_REGEX = Semantics(ENGINE_UNICODE, **DIALECTS["fancy-regex"])
ONIGURUMA = Semantics(ENGINE_UNICODE, **DIALECTS["oniguruma"])

# The parser takes more spellings than the engines do: \pL, \xE9, {,3} and (?P<name>...) are left out here.
_ESCAPE = r"\\[pP]\{[A-Z][a-z]?\}|\\x\{[0-9A-Fa-f]+\}|\\[sSdDwWrnt]|\\[!-/:;=?@\[-`{-~]"
_CLASS = rf"\[\^?+(?:{_ESCAPE}|(?!&&|--|~~)[^\\\[\]])+\]|{_ESCAPE}"
_PORTABLE = re.compile(
    rf"(?:{_CLASS}|\\[Az]|\((?:\?(?:i?:|>|<?[=!])|(?!\?))|\{{[0-9]+(?:,[0-9]*)?\}}|[^\\\[\]{{}}(])*+"
)


def translate(source: str, semantics: Semantics, readers: Several[Semantics]) -> str:
    pattern = parse(source, semantics)
    if _reading(source, readers) == pattern.tree:
        return source
    names = {}
    for text in re.findall(_CLASS, source):
        match _reading(text, readers):
            case Choice((Chars(members),)):
                names[members] = text
    return "|".join(
        text if _reading(text, readers) == Choice((tree,)) else _write(tree, names)
        for text, tree in zip(pattern.branches, pattern.tree.items, strict=True)
    )


def _reading(source: str, readers: Several[Semantics]) -> Choice | None:
    """The tree, if every reader takes the source and they agree on it."""
    if not _PORTABLE.fullmatch(source):
        return None
    try:
        trees = {parse(source, reader).tree for reader in readers}
    except PatternError:
        return None
    tree = trees.pop()
    return None if trees or any(map(_repeats_an_assertion, walk(tree))) else tree


def _repeats_an_assertion(node: Node) -> bool:
    return isinstance(node, Repeat) and width(node.body)[1] == 0


def _write(node: Node, names: dict[CharSet, str]) -> str:
    if node in (TEXT_START, TEXT_END):
        return r"\A" if node == TEXT_START else r"\z"
    match node:
        case Chars(members):
            return names.get(members) or _spelled_out(members)
        case Sequence(items):
            return "".join(_write(item, names) for item in items)
        case Choice(items):
            return f"(?:{'|'.join(_write(item, names) for item in items)})"
        case Atomic(body):
            return f"(?>{_write(body, names)})"
        case Look(body, behind, negated):
            return f"(?{'<' * behind}{'!' if negated else '='}{_write(body, names)})"
        case Repeat(body, least) if _repeats_an_assertion(node):  # Neither engine takes that.
            return _write(body, names) if least else ""
        case Repeat(body, least, most, mode):
            inner = _write(body, names)
            symbol = {(0, 1): "?", (0, None): "*", (1, None): "+"}.get((least, most))
            repeat = (inner if isinstance(body, Chars | Choice) else f"(?:{inner})") + (
                symbol or f"{{{least},{'' if most is None else most}}}"
            )
            if mode == "possessive":
                return f"{repeat}+" if symbol else f"(?>{repeat})"
            return repeat + "?" * (mode == "lazy" and least != most)


def _spelled_out(members: CharSet) -> str:
    if members in (EVERYTHING, CharSet()):
        return r"[\s\S]" if members else r"[^\s\S]"
    if len(members) == 1:
        return _character(members.first())
    negated = len((~members).ranges) < len(members.ranges)
    ranges = (~members if negated else members).ranges
    parts = (_character(low) + f"-{_character(high)}" * (low < high) for low, high in ranges)
    return f"[{'^' * negated}{''.join(parts)}]"


def _character(code_point: int) -> str:
    return chr(code_point) if re.fullmatch("[0-9A-Za-z' _]", chr(code_point)) else rf"\x{{{code_point:X}}}"
