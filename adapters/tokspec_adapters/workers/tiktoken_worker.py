"""tiktoken, built from a local ranks file."""

from __future__ import annotations

from binascii import a2b_base64
from importlib.metadata import version
from pathlib import Path
from typing import Any

import tiktoken

from tokspec_adapters.workers.probing import MAX_PROBED_LENGTH, TOO_LONG, substrings


class Worker:
    name = "tiktoken"
    version = version("tiktoken")
    modes = ("plain", "special")

    def load(self, files: dict[str, str], options: dict[str, Any]) -> None:
        # Not load_tiktoken_bpe, which caches by path and so could hand back an older file.
        fields = Path(files["tiktoken"]).read_bytes().split()
        ranks = dict(zip(map(a2b_base64, fields[::2]), map(int, fields[1::2])))  # noqa: B905
        self._pattern = options["pattern"]
        self._always = set(options["always_allowed"])
        self._encoding = tiktoken.Encoding(
            "tested", pat_str=self._pattern, mergeable_ranks=ranks, special_tokens=options["special_tokens"]
        )

    def encode(self, text: str, mode: str) -> Any:
        if mode == "plain" and not self._always:
            return self._encoding.encode_ordinary(text)
        allowed = self._always if mode == "plain" else "all"
        return self._encoding.encode(text, allowed_special=allowed, disallowed_special=())

    def decode(self, ids: list[int]) -> Any:
        return self._encoding.decode(ids)

    def split_all(self, texts: list[str]) -> list[Any]:
        pieces = list(substrings(texts))
        ranks = {piece.encode(): rank for rank, piece in enumerate(pieces or ["-"])}
        probe = tiktoken.Encoding("probe", pat_str=self._pattern, mergeable_ranks=ranks, special_tokens={})
        return [
            [pieces[rank] for rank in probe.encode_ordinary(text)]
            if len(text) <= MAX_PROBED_LENGTH
            else TOO_LONG
            for text in texts
        ]
