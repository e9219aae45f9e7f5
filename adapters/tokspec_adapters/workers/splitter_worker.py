r"""Python's regex engines as splitters: `regex`, and `re` with one of the usual stand-ins for \p{..}."""

from __future__ import annotations

import platform
import re
import warnings
from importlib import import_module
from importlib.metadata import version
from typing import Any

from tokspec_adapters.workers.serve import Unsupported

_CLASS_OR_ESCAPE = re.compile(r"\[\^?\]?(?:\\.|[^\]\\])*\]|\\[pP]\{[^}]*\}|\\.", re.DOTALL)


def without_properties(pattern: str, short: bool) -> str:
    r"""Letters become `[^\W\d_]` and numbers `\d`. The rest is `[^\w]` and, unless `short`, `_`."""

    def replace(found: re.Match[str]) -> str:
        text = found[0]
        if text.startswith("[^") and r"\p{L}\p{N}" in text:
            rest = text.replace(r"\p{L}\p{N}", r"\w")
            text = rest if short else f"(?:{rest}|_)"
        text = r"[^\W\d_]" if text == r"\p{L}" else text.replace(r"\p{N}", r"\d")
        if left := re.search(r"\\[pP]\{[^}]*\}", text):
            raise Unsupported(f"re has no {left[0]}, and no usual stand-in for it there")
        return text

    return _CLASS_OR_ESCAPE.sub(replace, pattern)


class Worker:
    modes = ("plain",)

    def __init__(self, name: str) -> None:
        self.name = name
        self._module = import_module("regex" if name == "regex" else "re")
        self.version = version("regex") if name == "regex" else platform.python_version()

    def load(self, files: dict[str, str], options: dict[str, Any]) -> None:
        self._steps = [(self._compile(step["pattern"]), step["keep_unmatched"]) for step in options["steps"]]

    def _compile(self, pattern: str) -> Any:
        if self.name != "regex":
            pattern = without_properties(pattern, short=self.name == "re-short")
        # Class intersection exists only in regex's version 1 syntax, and not at all in re.
        if "&&" in pattern and self.name != "regex":
            raise Unsupported("re has no class intersection")
        warnings.simplefilter("ignore", FutureWarning)
        try:
            return self._module.compile(pattern, self._module.V1 if "&&" in pattern else 0)
        except self._module.error as error:
            raise Unsupported(f"it cannot read the pattern: {error}") from None

    def split(self, text: str) -> list[str]:
        pieces = [text]
        for pattern, keep_unmatched in self._steps:
            pieces = [inner for piece in pieces for inner in _cut(pattern, piece, keep_unmatched) if inner]
        return pieces


def _cut(pattern: Any, text: str, keep_unmatched: bool) -> list[str]:
    pieces, position = [], 0
    for found in pattern.finditer(text):
        pieces += [text[position : found.start()] if keep_unmatched else "", found[0]]
        position = found.end()
    return [*pieces, text[position:] if keep_unmatched else ""]
