"""Parses the parts of a pattern that stand for one character: literals, escapes and bracket classes."""

from functools import cache, reduce
from operator import and_

from tokspec_reference.errors import suggestion
from tokspec_reference.pattern.cursor import Cursor
from tokspec_reference.semantics import Semantics, digit_set, space_set, word_set
from tokspec_reference.unicode.casing import fold_closure
from tokspec_reference.unicode.charset import CharSet
from tokspec_reference.unicode.tables import property_names, property_set

MAX_DEPTH = 40
SMALL_CLASS = 256

_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "v": "\v", "a": "\a", "e": "\x1b"}
_CODE_POINT = r"[xu]\{([0-9A-Fa-f]{1,8})\}|x([0-9A-Fa-f]{2})|u([0-9A-Fa-f]{4})|U([0-9A-Fa-f]{8})"
_UNDEFINED_ESCAPES = {
    "0": "an octal escape",
    **dict.fromkeys("123456789k", "a backreference"),
    "g": "a subexpression call",
    "G": r"the anchor \G",
    "Z": r"the anchor \Z (engines disagree on a final newline; \z is the end)",
    "K": r"the match reset \K",
    "X": r"the grapheme escape \X",
    "R": r"the line-break escape \R",
    "h": r"\h (horizontal space to some engines, a hexadecimal digit to others)",
    "Q": r"quoting with \Q",
    **dict.fromkeys("<>", r"\< or \> (a word edge to some engines, a literal to others)"),
}


class ClassParser:
    def __init__(self, cursor: Cursor, semantics: Semantics) -> None:
        self._cursor = cursor
        self._semantics = semantics
        self._literal = cache(lambda character, fold: self._folded(CharSet.of(character), fold))

    def single(self, *, fold: bool) -> CharSet:
        """The characters that the literal, escape or class at the cursor matches."""
        if self._cursor.take(r"\["):
            return self._bracket(fold, depth=1)
        if fold and self._cursor.sees(r"\\[pP]"):
            raise self._cursor.refusal("a property under (?i)")
        item = self._item(in_class=False)
        return self._literal(item, fold) if isinstance(item, str) else self.counted(item)

    def counted(self, members: CharSet) -> CharSet:
        if len(members) > SMALL_CLASS:
            self._cursor.count("large classes")
        return members

    def _folded(self, members: CharSet, fold: bool) -> CharSet:
        if not fold:
            return members
        if self._semantics.case_folding == "ascii":
            letters = members & CharSet([(65, 90), (97, 122)])
            return members | CharSet.of(chr(letter ^ 32) for letter in letters)
        return fold_closure(members, self._semantics.version)

    def _bracket(self, fold: bool, depth: int) -> CharSet:
        cursor, start = self._cursor, self._cursor.position - 1
        if depth > MAX_DEPTH:
            raise cursor.error(f"classes are nested more than {MAX_DEPTH} deep")
        cursor.count("parts")
        negated = cursor.take(r"\^")
        operands = [list(CharSet.of("]" if cursor.take(r"\]") else "").ranges)]
        while not cursor.take(r"\]"):
            if cursor.at_end:
                raise cursor.error("this class is never closed. Add a ].", start)
            if cursor.sees(r"\[:\^?[a-z]+:\]"):
                raise cursor.refusal("a POSIX class (ASCII to some engines, Unicode to others)")
            if self._semantics.nested_classes and cursor.sees(r"--[\[\\]|~~"):
                raise cursor.refusal("class difference with -- or ~~ (&&[^...] does the same)")
            if self._semantics.nested_classes and cursor.take("&&"):
                cursor.count("parts")
                operands.append([])
            elif self._semantics.nested_classes and cursor.take(r"\["):
                operands[-1] += self._bracket(fold, depth + 1).ranges
            else:
                operands[-1] += self._range().ranges
        members = reduce(and_, (self._folded(CharSet(ranges), fold) for ranges in operands))
        return self.counted(~members if negated else members)

    def _range(self) -> CharSet:
        start = self._cursor.position
        low = self._item(in_class=True)
        if not isinstance(low, str):
            return self.counted(low)
        if not self._cursor.take(r"-(?=[^\]])"):
            return CharSet.of(low)
        high = self._item(in_class=True)
        if not isinstance(high, str) or high < low:
            raise self._cursor.error(r"this range runs backwards or ends in a class. A hyphen is \-.", start)
        return CharSet([(ord(low), ord(high))])

    def _item(self, *, in_class: bool) -> str | CharSet:
        cursor, semantics, start = self._cursor, self._semantics, self._cursor.position
        if not cursor.take(r"\\"):
            return cursor.character()
        if cursor.at_end:
            raise cursor.error(r"the pattern ends in a backslash. A literal one is \\.", start)
        if found := cursor.take(_CODE_POINT):
            value = int(found[found.lastindex or 0], 16)
            if value > 0x10FFFF or 0xD800 <= value <= 0xDFFF:
                raise cursor.error(rf"U+{value:04X} is not a character. Write one as \x{{1F600}}.", start)
            return chr(value)
        if found := cursor.take(r"([pP])(?:\{(\^?)([^{}]*)\}|([A-Z]))"):
            members = self._property(found[4] or found[3], start)
            return ~members if (found[1] == "P") != bool(found[2]) else members
        letter = cursor.character()
        if letter in "sSdDwW":
            if letter in "sS":
                members = space_set(semantics.space, semantics.version)
            elif letter in "dD":
                members = digit_set(semantics.digit, semantics.version)
            else:
                members = word_set(semantics.word, semantics.version, in_class=in_class)
            return ~members if letter.isupper() else members
        if letter in _CONTROLS:
            return _CONTROLS[letter]
        if letter in "pP":
            raise cursor.error(r"this property is not complete. Write it as \p{L}.", start)
        if (letter.isascii() and letter.isalnum()) or (letter in "<>" and not in_class):
            raise cursor.refusal(_UNDEFINED_ESCAPES.get(letter, f"the escape \\{letter}"), start)
        return letter

    def _property(self, name: str, start: int) -> CharSet:
        try:
            return property_set(name, self._semantics.version)
        except KeyError:
            hint = suggestion(name, property_names())
            hint = hint if hint.startswith("Did") else "Use a general category or a script."
            raise self._cursor.error(f"there is no property {name}. {hint}", start) from None
        except ValueError as error:
            raise self._cursor.error(str(error), start) from None
