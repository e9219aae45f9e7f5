"""HuggingFace tokenizers. 1.0 is a rewrite with another interface, so each line has its class."""

from __future__ import annotations

import os
from functools import cached_property
from pathlib import Path
from typing import Any

import tokenizers

from tokspec_adapters.workers.json_pieces import Probe, Steps
from tokspec_adapters.workers.serve import Unsupported

os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")


class _EitherLine:
    name = "tokenizers"
    version = tokenizers.__version__
    modes: tuple[str, ...] = ("plain", "special", "framed")
    _tokenizer: Any
    _path: Path
    _options: dict[str, Any]

    @cached_property
    def _steps(self) -> Steps:
        return Steps(self._path.read_bytes(), self._options)

    def decode(self, ids: list[int]) -> Any:
        return self._tokenizer.decode(ids, skip_special_tokens=False)


class _Before1(_EitherLine):
    def load(self, files: dict[str, str], options: dict[str, Any]) -> None:
        self._path, self._options = Path(files["tokenizer-json"]), options
        self._tokenizer = tokenizers.Tokenizer.from_file(str(self._path))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        if not hasattr(self._tokenizer, "encode_special_tokens"):
            self.modes = ("special", "framed")

    def encode_all(self, texts: list[str], mode: str) -> list[Any]:
        if "plain" in self.modes:
            self._tokenizer.encode_special_tokens = mode == "plain"
        encodings = self._tokenizer.encode_batch(texts, add_special_tokens=mode == "framed")
        return [encoding.ids for encoding in encodings]

    def split(self, text: str) -> list[str]:
        return pieces_before_1(self._tokenizer, self._steps, text)

    def stream(self, ids: list[int]) -> list[str]:
        if not hasattr(tokenizers.decoders, "DecodeStream"):
            raise Unsupported("this version has no streaming decoder")
        stream = tokenizers.decoders.DecodeStream(skip_special_tokens=False)
        return [stream.step(self._tokenizer, number) or "" for number in ids]


def pieces_before_1(tokenizer: Any, steps: Steps, text: str) -> list[str]:
    normalizer, pre_tokenizer = tokenizer.normalizer, tokenizer.pre_tokenizer
    normalized = normalizer.normalize_str(text) if normalizer is not None else text
    if steps.watches_start and normalized != text:
        raise Unsupported("run by itself, its pre-tokenizer cannot tell where the normalized text started")
    pieces = pre_tokenizer.pre_tokenize_str(normalized) if pre_tokenizer is not None else [(normalized, 0)]
    return [steps.as_in_the_spec(piece) for piece, _ in pieces if piece]


class _Since1(_EitherLine):
    def load(self, files: dict[str, str], options: dict[str, Any]) -> None:
        self._path, self._options = Path(files["tokenizer-json"]), options
        tokenizer = tokenizers.Tokenizer.from_file(str(self._path))
        tokenizer.truncation = tokenizer.padding = None
        self._tokenizer = tokenizer.compile()

    def encode(self, text: str, mode: str) -> Any:
        framed, plain = mode == "framed", mode == "plain"
        return self._tokenizer.encode(text, add_special_tokens=framed, encode_special_tokens=plain).ids

    def split(self, text: str) -> list[str]:
        return self._probe.split(text)

    @cached_property
    def _probe(self) -> Probe:
        def load(content: str) -> Any:
            marking = tokenizers.Tokenizer.from_str(content).compile()
            return lambda text: marking.encode(text, add_special_tokens=False).ids

        return Probe(self._steps, load)

    def stream(self, ids: list[int]) -> list[str]:
        stream = self._tokenizer.decode_stream(skip_special_tokens=False)
        return [stream.step(number) or "" for number in ids]


Worker = _Since1 if hasattr(tokenizers.Tokenizer, "compile") else _Before1
