"""The pieces of an engine that runs a tokenizer.json.

To see hidden pieces, the model is swapped for a BPE that has no merges and marks each piece's last byte.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from typing import Any

from tokspec_adapters.workers.serve import Unsupported

_PRINTABLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
_BORROWED = [byte for byte in range(256) if byte not in _PRINTABLE]
_DISPLAY = [chr(byte if byte in _PRINTABLE else 256 + _BORROWED.index(byte)) for byte in range(256)]
_FROM_DISPLAY = {ord(shown): byte for byte, shown in enumerate(_DISPLAY)}
_NOT_WHOLE = "its pieces are not whole characters"
_MARK = "\x01\x1a\x02"
_BYTES = [bytes([byte]) + mark for mark in (b"", _MARK.encode()) for byte in range(256)]


class Steps:
    """What a file does before its model."""

    def __init__(self, content: str | bytes) -> None:
        dropped = dict.fromkeys(("model", "post_processor", "decoder", "truncation", "padding"))
        self.fields = {**json.loads(content), **dropped, "added_tokens": []}
        written = json.dumps([self.fields.get("normalizer"), self.fields.get("pre_tokenizer")])
        self.over_bytes = '"ByteLevel"' in written
        self.watches_start = '"prepend_scheme": "first"' in written

    def as_text(self, piece: str) -> str:
        try:
            return piece.translate(_FROM_DISPLAY).encode("latin-1").decode() if self.over_bytes else piece
        except UnicodeError:
            raise Unsupported(_NOT_WHOLE) from None


class Probe:
    """`load` takes the text of a tokenizer.json, and gives the engine's function from text to ids."""

    def __init__(self, steps: Steps, load: Callable[[str], Callable[[str], Sequence[int]]]) -> None:
        self._refusal = ""
        try:
            self._encode = load(json.dumps({**steps.fields, "model": _marking_model(steps.over_bytes)}))
        except Exception as error:
            self._refusal = f"it does not show pieces for this file: {error}"

    def split(self, text: str) -> list[str]:
        if self._refusal or _MARK in text:
            raise Unsupported(self._refusal or "the text holds the mark that shows its pieces")
        try:
            *pieces, rest = b"".join([_BYTES[number] for number in self._encode(text)]).decode().split(_MARK)
        except (UnicodeError, IndexError):
            raise Unsupported(_NOT_WHOLE) from None
        if rest:
            raise Unsupported("it does not mark where its pieces end")
        return pieces


def _marking_model(over_bytes: bool) -> dict[str, Any]:
    if over_bytes:
        tokens = [*_DISPLAY, *(shown + _MARK for shown in _DISPLAY), "<unknown>"]
    else:  # The mark falls back on bytes along with its character.
        tokens = [f"<0x{byte:02X}>" for byte in range(256)]
    return {
        "type": "BPE",
        "vocab": {token: number for number, token in enumerate(tokens)},
        "merges": [],
        "end_of_word_suffix": _MARK,
        "byte_fallback": not over_bytes,
        "unk_token": "<unknown>" if over_bytes else None,
    }
