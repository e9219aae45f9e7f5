"""llama.cpp, through the C interface that llama-cpp-python exposes. Only the vocabulary is loaded."""

from __future__ import annotations

import ctypes
import os
from typing import Any

import llama_cpp

from tokspec_adapters.workers.serve import Unsupported


class Worker:
    name = "llama.cpp"
    version = llama_cpp.__version__
    modes = ("plain", "special", "framed")

    def load(self, files: dict[str, str], options: dict[str, Any]) -> None:
        log: list[bytes] = []
        self._logger = llama_cpp.llama_log_callback(lambda _level, line, _data: log.append(line))
        llama_cpp.llama_log_set(self._logger, None)
        settings = llama_cpp.llama_model_default_params()
        settings.vocab_only = True
        model = llama_cpp.llama_model_load_from_file(os.fsencode(files["gguf"]), settings)
        if not model:
            reason = next((line for line in log if b"error" in line), b"").decode(errors="replace").strip()
            raise Unsupported(f"it cannot load the file: {reason}")
        self._vocabulary = llama_cpp.llama_model_get_vocab(model)

    def encode(self, text: str, mode: str) -> Any:
        data, flags = text.encode(), (mode == "framed", mode != "plain")
        return self._fill(llama_cpp.llama_tokenize, data, llama_cpp.llama_token, *flags)

    def decode(self, ids: list[int]) -> Any:
        tokens = (llama_cpp.llama_token * len(ids))(*ids)
        return self._fill(llama_cpp.llama_detokenize, tokens, ctypes.c_char, False, True)

    def _fill(self, function: Any, given: Any, item: Any, *flags: bool) -> Any:
        """A call into a buffer that is too small returns minus the size that it needs."""
        size = 8 * len(given) + 8
        while True:
            buffer = (item * size)()
            count = function(self._vocabulary, given, len(given), buffer, size, *flags)
            if count >= 0:
                return buffer[:count]
            size = -count
