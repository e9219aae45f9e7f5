"""SentencePiece. It never looks for special tokens, so it frames only texts that hold none."""

from __future__ import annotations

from typing import Any

import sentencepiece


class Worker:
    name = "sentencepiece"
    version = sentencepiece.__version__
    modes: tuple[str, ...] = ("plain",)

    def load(self, files: dict[str, str], options: dict[str, Any]) -> None:
        self._processor = processor = sentencepiece.SentencePieceProcessor(model_file=files["sentencepiece"])
        before, after = options["frame"]["before"], options["frame"]["after"]
        self._framing = {"add_bos": bool(before), "add_eos": bool(after)}
        self._special_texts = options["special_texts"]
        if (before and processor.bos_id() >= 0) or (after and processor.eos_id() >= 0):
            self.modes = ("plain", "framed")

    def encode_all(self, texts: list[str], mode: str) -> list[Any]:
        if mode == "plain":
            return list(self._processor.encode(texts, num_threads=1))
        refusal = {"unsupported": "it does not look for special tokens"}
        results = self._processor.encode(texts, num_threads=1, **self._framing)
        return [
            refusal if any(special in text for special in self._special_texts) else results[index]
            for index, text in enumerate(texts)
        ]

    def decode(self, ids: list[int]) -> Any:
        return self._processor.decode(ids) if ids else ""
