"""fastokens, on a tokenizer.json or on ranks."""

from __future__ import annotations

from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastokens import Tokenizer

from tokspec_adapters.workers.json_pieces import Probe, Steps
from tokspec_adapters.workers.serve import Unsupported, refusing


class Worker:
    name = "fastokens"
    version = version("fastokens")
    modes: tuple[str, ...] = ("plain", "special", "framed")

    def load(self, files: dict[str, str], options: dict[str, Any]) -> None:
        self._json, self._options = files.get("tokenizer-json"), options
        with refusing():
            if self._json:
                self._tokenizer = Tokenizer.from_file(self._json)
            else:
                ranks, pattern, special = files["tiktoken"], options["pattern"], options["special_tokens"]
                self._tokenizer = Tokenizer.from_tiktoken(ranks, pattern=pattern, special_tokens=special)
                self.modes = ("special",) if options["always_allowed"] else ("plain", "special")
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()

    def encode(self, text: str, mode: str) -> Any:
        framed, plain = mode == "framed", mode == "plain"
        return self._tokenizer.encode(text, add_special_tokens=framed, split_special_tokens=plain).ids

    def decode(self, ids: list[int]) -> Any:
        return self._tokenizer.decode(ids, skip_special_tokens=False)

    def split(self, text: str) -> list[str]:
        return self._probe.split(text)

    @cached_property
    def _probe(self) -> Probe:
        def load(content: str) -> Any:
            marking = Tokenizer.from_json_str(content)
            return lambda text: marking.encode(text).ids

        if not self._json:
            raise Unsupported("it shows its pieces only for a tokenizer.json")
        return Probe(Steps(Path(self._json).read_bytes(), self._options), load)
