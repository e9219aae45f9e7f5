"""Shows strangers' text so that it can be read exactly and can do nothing."""

import unicodedata

# These have no shape of their own, though their categories say otherwise.
_BLANK = {*"\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0", *map(chr, range(0xFE00, 0xFE10))}
_SHORT = {"\n": "\\n", "\r": "\\r", "\t": "\\t"}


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
