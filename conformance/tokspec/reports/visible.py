"""Shows strangers' text so that it can be read exactly and can do nothing."""

import re
import unicodedata

# These have no shape of their own, though their categories say otherwise.
_BLANK = {*"\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0", *map(chr, range(0xFE00, 0xFE10))}
_SHORT = {"\n": "\\n", "\r": "\\r", "\t": "\\t"}
_UNESCAPED = {"·": " ", "\\\\": "\\"} | {escape: character for character, escape in _SHORT.items()}
# Thai and Lao AM, Hangul vowels and finals, halves of flags, and skin tones: each fuses with a neighbour.
_JOINING = re.compile("[\u0e33\u0eb3\u1160-\u11ff\ud7b0-\ud7ff\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff]")


def escaped(character: str) -> str:
    number = ord(character)
    return _SHORT.get(character) or (f"\\u{number:04x}" if number <= 0xFFFF else f"\\U{number:08x}")


def inert(text: str) -> str:
    """For names and messages: controls, bidi overrides and unassigned characters become escapes."""
    return text if text.isprintable() else "".join(c if c.isprintable() else escaped(c) for c in text)


def visible(text: str) -> str:
    """For text under test: a space is `·`, and whatever could hide or be mistaken is an escape."""
    return "".join(map(_visible, text))


def _visible(character: str) -> str:
    if character in " \\":
        return "·" if character == " " else "\\\\"
    hides = character in _BLANK or character == "·" or unicodedata.category(character) in ("Mn", "Me")
    return escaped(character) if hides or not character.isprintable() else character


def in_columns(shown: str) -> str:
    """For visible text in lined-up rows: escapes what a terminal may reorder or size its own way."""
    return "".join(escaped(c) if _is_unruly(c) else c for c in shown)


def _is_unruly(character: str) -> bool:
    is_right_to_left = unicodedata.bidirectional(character) in ("R", "AL", "AN")
    return is_right_to_left or unicodedata.category(character) == "Mc" or bool(_JOINING.match(character))


def from_visible(shown: str) -> str:
    """The inverse of `visible`. Raises ValueError on an escape that it never writes."""

    def character(found: re.Match[str]) -> str:
        if found[0] not in _UNESCAPED and len(found[0]) < 6:
            raise ValueError(f"{inert(found[0])} is no escape")
        return _UNESCAPED.get(found[0]) or chr(int(found[0][2:], 16))

    return re.sub(r"(?s)·|\\u[0-9a-fA-F]{4}|\\U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|\\.?", character, shown)
