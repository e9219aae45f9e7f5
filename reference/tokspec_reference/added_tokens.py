"""Special and added tokens: found in the text before the model sees it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from tokspec_reference.literals import longest_literal
from tokspec_reference.semantics import space_set, word_set
from tokspec_reference.spec import Spec

MAX_TOKENS = 500_000
OPTIONS = ("normalized", "single_word", "lstrip", "rstrip")


@dataclass(frozen=True)
class AddedToken:
    text: str
    id: int
    special: bool
    normalized: bool = False
    single_word: bool = False
    lstrip: bool = False
    rstrip: bool = False

    @property
    def options(self) -> dict[str, bool]:
        """Those that are on."""
        return {option: True for option in OPTIONS if getattr(self, option)}


def added_tokens(spec: Spec) -> list[AddedToken]:
    """The spec's special and added tokens, with each series written out."""
    tokens: list[AddedToken] = []
    for field in ("special_tokens", "added_tokens"):
        for text, entry in spec[field].items():
            options = dict(entry) if isinstance(entry, dict) else {"id": entry}
            first_id, texts = options.pop("id"), [text]
            step, decimals = options.pop("step", 1), options.pop("decimals", 0)
            if numbers := options.pop("numbers", None):
                first, last = numbers
                if "{n}" not in text or len(tokens) + abs(last - first) > MAX_TOKENS:
                    raise spec.error(
                        (field, text), f"a series needs {{n}}, and at most {MAX_TOKENS:,} tokens"
                    )
                values = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
                texts = [text.replace("{n}", _written(value, decimals)) for value in values]
            special = field == "special_tokens"
            tokens += (AddedToken(t, first_id + index, special, **options) for index, t in enumerate(texts))
    return tokens


def _written(number: int, decimals: int) -> str:
    whole, fraction = divmod(number, 10**decimals)
    return f"{whole}.{fraction:0{decimals}}" if decimals else str(number)


class TokenFinder:
    """Finds the leftmost, longest tokens. A match that is turned down still hides those it overlaps."""

    def __init__(self, tokens: list[AddedToken], spelling: Callable[[str], str], version: str) -> None:
        self.by_text = {spelling(token.text): token for token in tokens}
        self._has_ordinary = any(not token.special for token in tokens)
        self._version = version

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(longest_literal(self.by_text))

    def finds_any(self, text: str, special: bool) -> bool:
        return (special or self._has_ordinary) and self._pattern.search(text) is not None

    def cut(self, text: str, special: bool) -> Iterator[tuple[int, str | int]]:
        """The tokens' ids and the texts between them, each with its position."""
        position = 0
        for found in self._pattern.finditer(text) if special or self._has_ordinary else ():
            token, (start, end) = self.by_text[found[0]], found.span()
            if token.special and not special:
                continue
            if token.single_word and any(map(self._is_word, text[start - 1 : start] + text[end : end + 1])):
                continue
            while token.lstrip and start > position and self._is_space(text[start - 1]):
                start -= 1
            while token.rstrip and end < len(text) and self._is_space(text[end]):
                end += 1
            if position < start:
                yield position, text[position:start]
            # White space that the token before has swallowed cannot be a stripping token again.
            if position < end or not token.lstrip:
                yield start, token.id
            position = end
        if position < len(text):
            yield position, text[position:]

    def _is_word(self, character: str) -> bool:
        return ord(character) in word_set("unicode", self._version)

    def _is_space(self, character: str) -> bool:
        return ord(character) in space_set("white-space", self._version)
