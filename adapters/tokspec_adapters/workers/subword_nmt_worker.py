"""subword-nmt's `BPE`, given a text line by line, with its symbols looked up in a table."""

from __future__ import annotations

import io
from importlib.metadata import version
from typing import Any

from subword_nmt.apply_bpe import BPE

from tokspec_adapters.workers.serve import Unsupported

_END = "</w>"
_MORE = "\n"
"""In place of @@, which a text may hold. No line holds this."""


class _WatchedCodes(dict):  # type: ignore[type-arg]
    """Version 0.1 hides a final mark. The last pair that it looked up shows whether that had merged."""

    last_asked = ("", "")

    def __contains__(self, pair: Any) -> bool:
        self.last_asked = pair
        return super().__contains__(pair)


class Worker:
    name = "subword-nmt"
    version = version("subword-nmt")
    modes = ("plain",)

    def load(self, files: dict[str, str], options: dict[str, Any]) -> None:
        with open(files["subword-nmt"], encoding="utf-8", newline="") as codes:
            self._bpe = BPE(codes, separator=_MORE)
        self._ids, self._unknown = options["ids"], options["unknown"]
        if self._bpe.version == (0, 1):
            self._bpe.bpe_codes = _WatchedCodes(self._bpe.bpe_codes)

    def split(self, text: str) -> list[str]:
        return ["".join(symbols) for symbols in self._words(text)]

    def encode(self, text: str, mode: str) -> list[int]:
        marked = [[*symbols[:-1], *self._ending(symbols)] for symbols in self._words(text)]
        return [self._ids.get(symbol, self._unknown) for symbols in marked for symbol in symbols]

    def _words(self, text: str) -> list[list[str]]:
        lines = (self._bpe.segment(line) for line in io.StringIO(text, newline=""))
        words = (word for line in lines for word in line.replace(_MORE + " ", _MORE).split(" "))
        return [word.split(_MORE) for word in words if word]

    def _ending(self, symbols: list[str]) -> list[str]:
        codes, word, last = self._bpe.bpe_codes, "".join(symbols), symbols[-1]
        if not isinstance(codes, _WatchedCodes):
            return [last + _END]
        if len(word) == 1:
            if (word, _END) in codes:
                raise Unsupported("it does not apply codes to a word of one character")
            return [word, _END]
        self._bpe.cache.pop(word, None)
        self._bpe.segment(word)
        is_alone = codes.last_asked == (last, _END) and (last, _END) not in codes
        return [last, _END] if is_alone else [last + _END]
