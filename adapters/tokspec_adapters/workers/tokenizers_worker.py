"""HuggingFace tokenizers. 1.0 is a rewrite with another interface, so each line has its class."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

import tokenizers

from tokspec_adapters.workers.probing import MAX_PROBED_LENGTH, TOO_LONG, substrings
from tokspec_adapters.workers.serve import Unsupported

os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")

_PRINTABLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
_BORROWED = [byte for byte in range(256) if byte not in _PRINTABLE]
_TO_DISPLAY = {byte: 256 + index for index, byte in enumerate(_BORROWED)}
_FROM_DISPLAY = {shown: byte for byte, shown in _TO_DISPLAY.items()}


def _to_display(text: str) -> str:
    return text.encode().decode("latin-1").translate(_TO_DISPLAY)


def _from_display(piece: str) -> str:
    try:
        return piece.translate(_FROM_DISPLAY).encode("latin-1").decode()
    except UnicodeError:
        raise Unsupported("its pieces are not whole characters written as bytes") from None


class _EitherLine:
    name = "tokenizers"
    version = tokenizers.__version__
    modes = ("plain", "special", "framed")
    _tokenizer: Any

    def decode(self, ids: list[int]) -> Any:
        return self._tokenizer.decode(ids, skip_special_tokens=False)


class _Before1(_EitherLine):
    def load(self, files: dict[str, str], options: dict[str, Any]) -> None:
        self._tokenizer = tokenizers.Tokenizer.from_file(files["tokenizer-json"])
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._over_bytes = options["pieces_are_bytes"]
        if not hasattr(self._tokenizer, "encode_special_tokens"):
            self.modes = self.modes[1:]  # type: ignore[assignment]

    def encode_all(self, texts: list[str], mode: str) -> list[Any]:
        if "plain" in self.modes:
            self._tokenizer.encode_special_tokens = mode == "plain"
        encodings = self._tokenizer.encode_batch(texts, add_special_tokens=mode == "framed")
        return [encoding.ids for encoding in encodings]

    def split(self, text: str) -> list[str]:
        normalizer, pre_tokenizer = self._tokenizer.normalizer, self._tokenizer.pre_tokenizer
        normalized = normalizer.normalize_str(text) if normalizer is not None else text
        pieces = (
            pre_tokenizer.pre_tokenize_str(normalized) if pre_tokenizer is not None else [(normalized, None)]
        )
        return [_from_display(piece) if self._over_bytes else piece for piece, _ in pieces if piece]

    def stream(self, ids: list[int]) -> list[str]:
        if not hasattr(tokenizers.decoders, "DecodeStream"):
            raise Unsupported("this version has no streaming decoder")
        stream = tokenizers.decoders.DecodeStream(skip_special_tokens=False)
        return [stream.step(self._tokenizer, number) or "" for number in ids]


class _Since1(_EitherLine):
    def load(self, files: dict[str, str], options: dict[str, Any]) -> None:
        self._path = Path(files["tokenizer-json"])
        tokenizer = tokenizers.Tokenizer.from_file(str(self._path))
        tokenizer.truncation = tokenizer.padding = None
        self._tokenizer = tokenizer.compile()
        self._over_bytes = options["pieces_are_bytes"]
        self._without_model: dict[str, Any] = {}

    def encode(self, text: str, mode: str) -> Any:
        framed, plain = mode == "framed", mode == "plain"
        return self._tokenizer.encode(text, add_special_tokens=framed, encode_special_tokens=plain).ids

    def split_all(self, texts: list[str]) -> list[Any]:
        if not self._without_model:
            dropped = {"model": None, "post_processor": None, "truncation": None, "padding": None}
            self._without_model = {**json.loads(self._path.read_bytes()), **dropped, "added_tokens": []}
        pieces = ["", *substrings(texts)]
        tokens = map(_to_display, pieces) if self._over_bytes else pieces
        vocabulary = {token or "\0unknown piece": number for number, token in enumerate(tokens)}
        model = {"type": "WordLevel", "vocab": vocabulary, "unk_token": "\0unknown piece"}
        try:
            probe = tokenizers.Tokenizer.from_str(
                json.dumps({**self._without_model, "model": model})
            ).compile()
        except Exception as error:
            return [{"unsupported": f"it does not show pieces for this file: {error}"}] * len(texts)
        return [self._probed(probe, pieces, text) for text in texts]

    def _probed(self, probe: Any, pieces: list[str], text: str) -> Any:
        if len(text) > MAX_PROBED_LENGTH:
            return TOO_LONG
        found = [pieces[number] for number in probe.encode(text, add_special_tokens=False).ids]
        return found if all(found) else {"unsupported": "it does not show pieces whose text it has rewritten"}

    def stream(self, ids: list[int]) -> list[str]:
        stream = self._tokenizer.decode_stream(skip_special_tokens=False)
        return [stream.step(number) or "" for number in ids]


Worker = _Since1 if hasattr(tokenizers.Tokenizer, "compile") else _Before1
