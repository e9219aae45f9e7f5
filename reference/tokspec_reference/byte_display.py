"""Bytes as printable characters, so that a token of any model is a string: a space is `Ġ`."""

from codecs import charmap_build, charmap_decode, charmap_encode

_PRINTABLE = {*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)}
_BORROWED = [byte for byte in range(256) if byte not in _PRINTABLE]

ALPHABET = "".join(chr(byte if byte in _PRINTABLE else 256 + _BORROWED.index(byte)) for byte in range(256))
"""The display character of each byte."""

_ENCODING = charmap_build(ALPHABET)


def display(data: bytes) -> str:
    return charmap_decode(data, "strict", ALPHABET)[0]


def display_text(text: str) -> str:
    return charmap_decode(text.encode(), "strict", ALPHABET)[0]


def displayed_bytes(token: str) -> bytes:
    """The bytes that a token spells. One with any other character stands for its own UTF-8."""
    try:
        return charmap_encode(token, "strict", _ENCODING)[0]
    except UnicodeEncodeError:
        return token.encode()
