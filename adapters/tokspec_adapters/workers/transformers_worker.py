"""transformers' AutoTokenizer on a folder. It runs no code from the folder and downloads nothing."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import transformers

from tokspec_adapters.workers.json_pieces import Steps
from tokspec_adapters.workers.serve import Unsupported, refusing
from tokspec_adapters.workers.tokenizers_worker import pieces_before_1

transformers.logging.set_verbosity_error()

# Before this, fast tokenizers took split_special_tokens and ignored it.
_HAS_PLAIN_MODE = tuple(map(int, transformers.__version__.split(".")[:2])) >= (4, 42)


class Worker:
    name = "transformers"
    version = transformers.__version__
    modes = ("plain", "special", "framed") if _HAS_PLAIN_MODE else ("special", "framed")

    def load(self, files: dict[str, str], options: dict[str, Any]) -> None:
        self._options = options
        with refusing():
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(
                files["folder"], trust_remote_code=False, local_files_only=True
            )

    def encode_all(self, texts: list[str], mode: str) -> list[Any]:
        flags = {"split_special_tokens": mode == "plain"} if _HAS_PLAIN_MODE else {}
        results = self._tokenizer(
            texts, add_special_tokens=mode == "framed", truncation=False, padding=False, **flags
        )
        return [{"error": "it gave None as an id"} if None in ids else ids for ids in results["input_ids"]]

    def decode(self, ids: list[int]) -> Any:
        return self._tokenizer.decode(ids, skip_special_tokens=False)

    def split(self, text: str) -> list[str]:
        backend = getattr(self._tokenizer, "backend_tokenizer", None)
        if backend is None or hasattr(backend, "compile"):
            raise Unsupported("this class of tokenizer does not show its pieces")
        return pieces_before_1(backend, self._steps, text)

    @cached_property
    def _steps(self) -> Steps:
        return Steps(self._tokenizer.backend_tokenizer.to_str(), self._options)
