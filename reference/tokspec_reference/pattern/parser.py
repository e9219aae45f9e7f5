"""Parses a pattern into a tree, under given semantics. What the spec does not define is refused by name."""

from dataclasses import replace
from functools import cache, lru_cache

from tokspec_reference.errors import PatternError
from tokspec_reference.pattern.backtracking import refuse_slow
from tokspec_reference.pattern.classes import MAX_DEPTH, ClassParser
from tokspec_reference.pattern.cursor import Cursor
from tokspec_reference.pattern.tree import (
    ANY,
    TEXT_END,
    TEXT_START,
    Atomic,
    Chars,
    Choice,
    Look,
    Node,
    Pattern,
    Repeat,
    Sequence,
    width,
)
from tokspec_reference.semantics import Semantics, word_set
from tokspec_reference.unicode.casing import multi_character_folds
from tokspec_reference.unicode.charset import CharSet

MAX_LENGTH = 500_000
MAX_COUNT = 100_000
MAX_READ_AS = 100

_QUANTIFIER = r"([*+?])|\{(\d{1,9})\}|\{(\d{0,9}),(\d{0,9})\}"
_UNDEFINED_GROUPS = {
    r"\?#": "a comment group",
    r"\?\(": "a conditional",
    r"\?\|": "a branch reset",
    r"\?~": "an absence group",
    r"\?P=": "a backreference",
    r"\?(R|\d|&|P>)": "recursion",
    r"\*": "a backtracking verb",
    r"\?-?i\)": "a flag in the middle of a branch (use (?i:...))",
    r"\?[a-zA-Z-]+[:)]": "a flag other than i",
    r"\?": "this kind of group",
}


@lru_cache(maxsize=512)
def parse(source: str, semantics: Semantics) -> Pattern:
    if len(source) > MAX_LENGTH:
        raise PatternError(f"a pattern may have at most {MAX_LENGTH:,} characters")
    if len(semantics.read_as) > MAX_READ_AS:
        raise PatternError(f"unicode.read_as may have at most {MAX_READ_AS} entries")
    pattern = _Parser(source, semantics).pattern()
    refuse_slow(pattern)
    return pattern


def parse_class(source: str, semantics: Semantics) -> CharSet:
    """The members of a pattern that is a single class, such as `[a-z]`."""
    match parse(source, semantics).tree.items:
        case (Chars(members),):
            return members
    raise PatternError(f"`{source}` is not a single character class")


class _Parser:
    def __init__(self, source: str, semantics: Semantics) -> None:
        self._cursor = Cursor(source)
        self._semantics = semantics
        self._classes = ClassParser(self._cursor, semantics)
        plain = replace(semantics, read_as=())
        self._read_as = [(parse_class(members, plain), ord(like)) for members, like in semantics.read_as]
        self._depth = 0
        self._chars = cache(self._reassigned)

    def pattern(self) -> Pattern:
        if surrogate := self._cursor.sees(r".*?([\ud800-\udfff])"):
            raise self._cursor.error(f"U+{ord(surrogate[1]):04X} is not a character", surrogate.start(1))
        branches = self._branches(fold=False)
        if not self._cursor.at_end:
            raise self._cursor.error(r"this ) closes nothing. A literal one is \).")
        return Pattern(self._cursor.source, Choice(tuple(branches[0])), tuple(branches[1]))

    def _branches(self, fold: bool) -> tuple[list[Node], list[str]]:
        cursor, nodes, sources = self._cursor, [], []
        if flag := cursor.take(r"\(\?(-?)i\)"):
            fold = not flag[1]
        while True:
            cursor.count("parts")
            start, items = cursor.position, []
            while not cursor.at_end and not cursor.sees(r"[|)]"):
                items.append(self._quantified(self._atom(fold)))
            if fold and self._semantics.case_folding == "full":
                self._refuse_multi_character_folds(items, start)
            nodes.append(items[0] if len(items) == 1 else Sequence(tuple(items)))
            sources.append(cursor.source[start : cursor.position])
            if not cursor.take(r"\|"):
                return nodes, sources

    def _quantified(self, body: Node) -> Node:
        cursor, start = self._cursor, self._cursor.position
        if cursor.sees(r"\{,\}") or not (found := cursor.take(_QUANTIFIER)):
            return body
        symbol, exact, low, high = found.groups()
        least = int(symbol == "+") if symbol else int(exact or low or 0)
        most = (1 if symbol == "?" else None) if symbol else int(exact or high) if exact or high else None
        if (most is not None and most < least) or max(least, most or 0) > MAX_COUNT:
            raise cursor.error(f"a count must run upwards, to at most {MAX_COUNT:,}", start)
        node = Repeat(body, least, most)
        stacks = not symbol and self._semantics.counted_plus == "repeat"
        if cursor.take(r"\?"):
            node = Repeat(node, 0, 1) if stacks and exact else replace(node, mode="lazy")
        elif cursor.take(r"\+"):
            node = Repeat(node, 1, None) if stacks else replace(node, mode="possessive")
        if node.most != 1 and width(node.body)[0] == 0:
            raise cursor.refusal("a repeat of something that can be empty", start)
        if cursor.sees(_QUANTIFIER):
            raise cursor.refusal("a repeat directly after a repeat (put the first in a group)")
        return node

    def _atom(self, fold: bool) -> Node:
        cursor = self._cursor
        cursor.count("parts")
        if cursor.take(r"\("):
            return self._group(fold)
        if anchor := cursor.take(r"[$^]|\\[AzbB]"):
            cursor.count("large classes")
            return self._anchor(anchor[0])
        if cursor.take(r"\."):
            cursor.count("large classes")
            return self._chars(~CharSet.of("\n" if self._semantics.dot == "newline" else "\n\r\u2028\u2029"))
        if cursor.sees(_QUANTIFIER):
            raise cursor.error("there is nothing to repeat. For the literal, put a backslash before it.")
        if placeholder := cursor.sees(r"\{[a-z_]{3,}\}"):
            raise cursor.error(
                f"{placeholder[0]} is unknown. A split pattern has {{contractions}} and {{digits}}."
            )
        return self._chars(self._classes.single(fold=fold))

    def _reassigned(self, members: CharSet) -> Chars:
        original = members
        for characters, like in self._read_as:
            if like in original:
                members |= characters
            elif len(members) != 1 or members.first() in characters:
                members -= characters
        return Chars(members)

    def _group(self, fold: bool) -> Node:
        cursor, start = self._cursor, self._cursor.position - 1
        opening = cursor.take(r"\?(?:-?i:|:|>|<?[=!]|P?<\w+>)")
        kind = opening[0] if opening else ""
        for expression, construct in _UNDEFINED_GROUPS.items():
            if not kind and cursor.sees(expression):
                raise cursor.refusal(construct, start)
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise cursor.error(f"groups are nested more than {MAX_DEPTH} deep")
        nodes, _ = self._branches({"?i:": True, "?-i:": False}.get(kind, fold))
        self._depth -= 1
        if not cursor.take(r"\)"):
            raise cursor.error("this group is never closed. Add a ).", start)
        body = nodes[0] if len(nodes) == 1 else Choice(tuple(nodes))
        if kind in ("?=", "?!", "?<=", "?<!"):
            return Look(body, behind="<" in kind, negated="!" in kind)
        return Atomic(body) if kind == "?>" else body

    def _anchor(self, anchor: str) -> Node:
        semantics = self._semantics
        newline, other = Chars(CharSet.of("\n")), Chars(~CharSet.of("\n"))
        if anchor == "^" and semantics.caret == "line-start":
            return Choice((TEXT_START, Sequence((Look(newline, behind=True), Look(ANY)))))
        if anchor == "$" and semantics.dollar == "line-end":
            return Look(other, negated=True)
        if anchor == "$" and semantics.dollar == "final-newline":
            return Choice((TEXT_END, Look(Sequence((newline, TEXT_END)))))
        if anchor not in (r"\b", r"\B"):
            return TEXT_START if anchor in ("^", r"\A") else TEXT_END
        word, edge = self._chars(word_set(semantics.word, semantics.version)), anchor == r"\b"
        after_word = Sequence((Look(word, behind=True), Look(word, negated=edge)))
        after_other = Sequence((Look(word, behind=True, negated=True), Look(word, negated=not edge)))
        return Choice((after_word, after_other))

    def _refuse_multi_character_folds(self, items: list[Node], start: int) -> None:
        """Where `ss` could match `ß`, full folding is more than a class for each character."""
        bodies = [item.body if isinstance(item, Repeat) else item for item in items]
        sets = [body.members if isinstance(body, Chars) else CharSet() for body in bodies]
        # A negated class holds such characters too, but engines do not expand them there.
        sets = [members if 0x10FFFF not in members else CharSet() for members in sets]
        for index, members in enumerate(sets):
            for character, folded in _folds_starting_in(members, self._semantics.version):
                run = sets[index : index + len(folded)]
                spelled = len(run) == len(folded) and all(
                    ord(letter) in found and len(found) <= 4
                    for letter, found in zip(folded, run, strict=True)
                )
                if spelled or ord(character) in members:
                    raise self._cursor.refusal(f"full case folding of {character} to {folded}", start)


@lru_cache(maxsize=1024)
def _folds_starting_in(members: CharSet, version: str) -> list[tuple[str, str]]:
    folds = multi_character_folds(version).items()
    return [(one, many) for one, many in folds if ord(one) in members or ord(many[0]) in members]
