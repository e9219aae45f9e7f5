"""fastokens, on a tokenizer.json or on ranks.

Its pieces are not probed: with a probe's model it cuts by other code, which can disagree with its real ids.
"""

from __future__ import annotations

from importlib.metadata import version
from typing import Any

from fastokens import Tokenizer

from tokspec_adapters.workers.serve import refusing


class Worker:
    name = "fastokens"
    version = version("fastokens")
    modes: tuple[str, ...] = ("plain", "special", "framed")

    def load(self, files: dict[str, str], options: dict[str, Any]) -> None:
        with refusing():
            if "tokenizer-json" in files:
                self._tokenizer = Tokenizer.from_file(files["tokenizer-json"])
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
