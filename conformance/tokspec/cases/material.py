"""What the generators build texts from: the spec's character blocks and its vocabulary as text."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from tokspec_reference.byte_display import displayed_bytes
from tokspec_reference.caching import flatten
from tokspec_reference.errors import TextError
from tokspec_reference.pattern.parser import parse
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.pattern.tree import Choice, classes
from tokspec_reference.spec import Spec, step_kind
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.unicode.blocks import BlockLetters
from tokspec_reference.unicode.charset import CharSet, partition
from tokspec_reference.unicode.tables import property_set

Item = TypeVar("Item")

_FALLBACK_REPRESENTATIVES = "aeA1 \n\t.!é中\u0301"


def pattern_trees(spec: Spec, version: str | None = None) -> list[Choice]:
    """Every pattern that the spec applies to text, optionally read with another Unicode version."""
    trees = []
    for path, step in spec.steps():
        kind = step_kind(step)
        if path[0] != "decode" and kind in ("pattern", "replace", "pad"):
            changed = (
                {**step, "unicode": {**step.get("unicode", {}), "version": version}} if version else step
            )
            trees.append(
                parse(build_pattern(step) if kind == "pattern" else step[kind], spec.semantics(changed)).tree
            )
    return trees


def spread(items: Sequence[Item], count: int) -> list[Item]:
    """At most `count` items, evenly spaced."""
    if len(items) <= count:
        return list(items)
    return [items[index * len(items) // count] for index in range(count)]


def packed(parts: Sequence[str], separator: str, size: int) -> list[str]:
    """Joins parts into fewer texts. Shrinking takes a text apart again if it diverges."""
    return [separator.join(parts[start : start + size]) for start in range(0, len(parts), size)]


def within(texts: Sequence[str], budget: int) -> list[str]:
    """An even sample of the texts that takes about `budget` bytes at most."""
    size = len("".join(texts).encode())
    return spread(texts, len(texts) * budget // size) if size > budget else list(texts)


class Material:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self.spec = tokenizer.spec
        self.model: dict[str, Any] = self.spec.get("model") or {}
        self.version = self.spec.semantics().version
        self.trees = pattern_trees(self.spec)
        # A spec with no pattern still has to be tried on letters, numbers and spaces.
        basic = [property_set(name, self.version) for name in ("L", "N", "White_Space")] + [CharSet.of(" ")]
        self.blocks = partition([*basic, *(members for tree in self.trees for members in classes(tree))])
        self.block_letters = BlockLetters(self.blocks)

    def block_of(self, character: str) -> CharSet:
        return self.blocks[ord(self.block_letters[ord(character)])]

    def chooser(self, purpose: str) -> random.Random:
        return random.Random(purpose)

    def outcome(self, pieces: Iterable[str]) -> Any:
        """What can be seen of these pieces: their ids, or the pieces themselves if there is no model."""
        if not self.model:
            return list(pieces)
        try:
            return flatten(map(self.tokenizer.encode_piece, pieces))
        except TextError:
            return None

    def as_text(self, token: str) -> str | None:
        """The text that a token stands for; None if it ends or starts inside a character."""
        if suffix := self.model.get("end_of_word"):
            token = token.replace(suffix, " ")
        token = token.removeprefix(self.model.get("continuation_prefix", ""))
        if self.model["units"] != "bytes":
            return token.replace("▁", " ")
        try:
            return displayed_bytes(token).decode()
        except UnicodeDecodeError:
            return None

    @cached_property
    def token_texts(self) -> dict[int, str]:
        """By id, lowest first, for each token that is whole text and is not an added token."""
        added = {token.id for token in self.tokenizer.added_tokens}
        entries = sorted((number, token) for token, number in self.tokenizer.vocabulary.matchable.items())
        texts = ((number, self.as_text(token)) for number, token in entries if number not in added)
        return {number: text for number, text in texts if text}

    @cached_property
    def tokens_by_shape(self) -> dict[str, list[str]]:
        """Short tokens by the sequence of blocks that they spell."""
        shapes: dict[str, list[str]] = {}
        for text in self.token_texts.values():
            if len(text) <= 4 or not text[1:].isalpha():
                shapes.setdefault(text.translate(self.block_letters), []).append(text)
        return shapes

    @cached_property
    def representatives(self) -> list[list[str]]:
        """For each block, the characters that most often join others in a token."""
        counts = Counter(
            "".join(text for text in spread(list(self.token_texts.values()), 20_000) if text[1:])
        )
        found: list[list[str]] = [[] for _ in self.blocks]
        ends = (chr(end) for block in self.blocks for end in (block.first(), block.ranges[-1][1]))
        for character in [*(c for c, _ in counts.most_common()), *_FALLBACK_REPRESENTATIVES, *ends]:
            chosen = found[ord(self.block_letters[ord(character)])]
            if len(chosen) < 6 and character not in chosen:
                chosen.append(character)
        return found

    @cached_property
    def words(self) -> list[str]:
        """Long lowercase words that are tokens, so that cutting one shows."""
        texts = (text.strip() for text in self.token_texts.values())
        found = [
            text for text in texts if len(text) >= 4 and text.isascii() and text.isalpha() and text.islower()
        ]
        return list(dict.fromkeys(found)) or ["tokenizer", "conformance", "boundary"]
