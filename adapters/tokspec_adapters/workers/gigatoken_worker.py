"""gigatoken. It always looks for special tokens, and never frames a text."""

from __future__ import annotations

from importlib.metadata import version
from pathlib import Path
from typing import Any

from gigatoken import Tokenizer

from tokspec_adapters.workers.serve import refusing


class Worker:
    name = "gigatoken"
    version = version("gigatoken")
    modes = ("special",)

    def load(self, files: dict[str, str], options: dict[str, Any]) -> None:
        with refusing():
            if "tiktoken" in files:
                self._tokenizer = Tokenizer.from_tiktoken(files["tiktoken"])
            elif "sentencepiece" in files:
                self._tokenizer = Tokenizer.from_sentencepiece(files["sentencepiece"])
            else:
                self._tokenizer = Tokenizer.from_json(Path(files["tokenizer-json"]).read_bytes())

    def encode(self, text: str, mode: str) -> Any:
        return self._tokenizer.encode(text)

    def decode(self, ids: list[int]) -> Any:
        return self._tokenizer.decode(ids)
