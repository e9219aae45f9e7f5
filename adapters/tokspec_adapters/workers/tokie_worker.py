"""tokie. It always looks for special tokens."""

from __future__ import annotations

from importlib.metadata import version
from typing import Any

import tokie

from tokspec_adapters.workers.serve import refusing


class Worker:
    name = "tokie"
    version = version("tokie")
    modes = ("special", "framed")

    def load(self, files: dict[str, str], options: dict[str, Any]) -> None:
        with refusing():
            self._tokenizer = tokie.Tokenizer.from_json(files["tokenizer-json"])
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()

    def encode(self, text: str, mode: str) -> Any:
        return self._tokenizer.encode(text, add_special_tokens=mode == "framed").ids

    def decode(self, ids: list[int]) -> Any:
        text = self._tokenizer.decode(ids)
        return bytes(self._tokenizer.decode_bytes(ids)) if text is None else text
