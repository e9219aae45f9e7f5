r"""Marian's escapes, `\xHH` and `\uHHHH`. They stand for UTF-16 code units, never for bytes."""

import re
from collections.abc import Container

# What a .fsv file reserves, and characters that an editor or a line reader would act on.
_RESERVED_IN_LEMMA = re.compile(r"[\\#:_|\x00-\x20\x7f-\xa0\u2028\u2029\ufe0e\ufe0f\ufeff]")
_RESERVED_IN_WORD = re.compile(r"[\\| \r\n]")
_ESCAPE = re.compile(
    r"\\x(HH)|\\u(?![Dd][89A-Fa-f])(HHHH)|\\u([Dd][89ABab]HH)\\u([Dd][C-Fc-f]HH)".replace("H", "[0-9A-Fa-f]")
)


def escape_lemma(token: str, taken: Container[str] = ()) -> str:
    """The lemma of a token. One that would spell a name in `taken` has its first character escaped too."""
    lemma = _RESERVED_IN_LEMMA.sub(_escaped_match, token)
    return _escaped(lemma[0]) + lemma[1:] if lemma in taken else lemma


def escape_word(word: str) -> str:
    """A word as annotated text spells it."""
    return _RESERVED_IN_WORD.sub(_escaped_match, word)


def unescape(text: str) -> str:
    """Undoes both. A backslash that starts no escape stands for itself."""
    return _ESCAPE.sub(_unescaped, text) if "\\" in text else text


def _escaped_match(found: re.Match[str]) -> str:
    return _escaped(found[0])


def _escaped(character: str) -> str:
    if character <= "\xff":
        return f"\\x{ord(character):02X}"
    return "".join(f"\\u{unit}" for unit in character.encode("utf-16-be").hex(" ", 2).upper().split())


def _unescaped(found: re.Match[str]) -> str:
    return bytes.fromhex("".join(filter(None, found.groups())).zfill(4)).decode("utf-16-be")
