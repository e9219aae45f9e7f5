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
_MARK = "\x01\x1a\x02"


class Steps:
    """What a file does before its model."""

    def __init__(self, content: str | bytes, options: dict[str, Any]) -> None:
        dropped = dict.fromkeys(("model", "post_processor", "decoder", "truncation", "padding"))
        self.fields = {**json.loads(content), **dropped, "added_tokens": []}
        written = json.dumps([self.fields.get("normalizer"), self.fields.get("pre_tokenizer")])
        self.over_bytes = '"ByteLevel"' in written
        self.watches_start = '"prepend_scheme": "first"' in written
        self._turn_back = self.over_bytes and not options["pieces_show_bytes"]

    def as_in_the_spec(self, piece: str) -> str:
        try:
            return piece.translate(_FROM_DISPLAY).encode("latin-1").decode() if self._turn_back else piece
        except UnicodeError:
            raise Unsupported("its pieces are not whole characters") from None


class Probe:
    """`load` takes the text of a tokenizer.json, and gives the engine's function from text to ids."""

    def __init__(self, steps: Steps, load: Callable[[str], Callable[[str], Sequence[int]]]) -> None:
        self._steps, self._refusal = steps, ""
        if steps.over_bytes:
            tokens = [*_DISPLAY, *(shown + _MARK for shown in _DISPLAY)]
            self._bytes = [token.encode() for token in tokens]
        else:  # The mark falls back on bytes along with its character.
            tokens = [f"<0x{byte:02X}>" for byte in range(256)]
            self._bytes = [bytes([byte]) for byte in range(256)]
        try:
            self._encode = load(json.dumps({**steps.fields, "model": _marking_model(tokens, steps)}))
        except Exception as error:
            self._refusal = f"it does not show pieces for this file: {error}"

    def split(self, text: str) -> list[str]:
        if self._refusal or _MARK in text:
            raise Unsupported(self._refusal or "the text holds the mark that shows its pieces")
        try:
            marked = b"".join([self._bytes[number] for number in self._encode(text)]).decode()
        except (UnicodeError, IndexError):
            raise Unsupported("its pieces are not written as bytes alone") from None
        *pieces, rest = marked.split(_MARK)
        if rest:
            raise Unsupported("it does not mark where its pieces end")
        return list(map(self._steps.as_in_the_spec, pieces))


def _marking_model(tokens: list[str], steps: Steps) -> dict[str, Any]:
    return {
        "type": "BPE",
        "vocab": {token: number for number, token in enumerate([*tokens, "<unknown>"])},
        "merges": [],
        "end_of_word_suffix": _MARK,
        "byte_fallback": not steps.over_bytes,
        "unk_token": "<unknown>",
    }
