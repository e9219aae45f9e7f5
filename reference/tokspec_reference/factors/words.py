"""Text to words, words to pieces, and pieces to the runs that the model sees. No vocabulary is needed."""

import re
from collections.abc import Callable

from tokspec_reference.errors import TextError, suggestion
from tokspec_reference.factors.casing import Case
from tokspec_reference.factors.escaping import unescape
from tokspec_reference.factors.scheme import Scheme
from tokspec_reference.factors.table import tokens_of

# The one space after a word is left to the joining factor. Any other space is part of a word.
_WORDS = re.compile(r"(?s)(.[^ ]*(?: \Z)?) ?").findall


class WordReader:
    def __init__(self, scheme: Scheme, split: Callable[[str], list[str]]) -> None:
        self.split = split
        self.runs: Callable[[str], list[tuple[str, Case]]] = (
            scheme.casing.runs if scheme.case else lambda piece: [(piece, "lower")]
        )
        self._annotations = scheme.annotations
        self.group_of = {factor: group["name"] for group in scheme.annotations for factor in group["factors"]}
        self.words: Callable[[str], list[str]] = (
            tokens_of if scheme.annotations else _WORDS if scheme.joining else lambda text: [text]
        )

    def annotations(self, word: str) -> tuple[str, tuple[str, ...]]:
        """A word's own text, and the factors that it is annotated with or gets by default."""
        if not self._annotations:
            return word, ()
        text, *factors = word.split("|")
        chosen: dict[str, str] = {}
        for factor in factors:
            if factor not in self.group_of or not text:
                hint = suggestion(factor, self.group_of) if text else "It has no text."
                raise TextError(
                    f"cannot read the annotated word {word[:60]!r}. {hint} A bar in text is \\x7C."
                )
            if chosen.setdefault(self.group_of[factor], factor) != factor:
                raise TextError(f"{word[:60]!r} has two factors of the group {self.group_of[factor]}")
        factors = [chosen.get(group["name"], group.get("default", "")) for group in self._annotations]
        return unescape(text), tuple(filter(None, factors))
