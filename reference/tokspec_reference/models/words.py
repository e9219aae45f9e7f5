"""Cuts a long piece where no token can cross, so that its words can be cached. This never changes ids."""

import re
from collections.abc import Callable, Collection
from operator import add

from tokspec_reference.literals import longest_literal
from tokspec_reference.unicode.charset import CharSet
from tokspec_reference.vocabulary.tables import PAIR_SEPARATOR

SHORT_PIECE = 24
"""A piece of up to this length is not worth cutting."""


def word_cutter(tokens: Collection[str], never_before: Collection[str]) -> Callable[[str], list[str]]:
    """Cuts before the vocabulary's space, except after a character that some token puts before one."""
    space = next((mark for mark in "▁Ġ " if mark in tokens and mark not in never_before), None)
    if space is None:
        return lambda piece: [piece]
    inner = (token for token in tokens if space in token[1:])
    before = CharSet.of(found[1] for token in inner for found in re.finditer(f"(?s)(?=(.){space})", token))
    word = f"(?s).[^{space}]*" + (f"(?:(?<={before.as_class()}){space}[^{space}]*)*" if before else "")
    return re.compile(word).findall


def part_cutter(tokens: Collection[str], never_before: Collection[str]) -> Callable[[str], list[str]]:
    """Cuts between two characters that are side by side in no token, if the second is a token itself."""
    joined = PAIR_SEPARATOR.join(tokens)
    pairs = set(map(add, joined, joined[1:]))
    starters = {token for token in tokens if len(token) == 1} - set(never_before)

    def cut(word: str) -> list[str]:
        if pairs.issuperset(map(add, word, word[1:])):
            return [word]
        parts, start = [], 0
        for position, pair in enumerate(map(add, word, word[1:]), 1):
            if pair not in pairs and pair[1] in starters:
                parts.append(word[start:position])
                start = position
        return [*parts, word[start:]]

    return cut


def unit_cutter(whole_tokens: Collection[str]) -> Callable[[str], list[str]]:
    """Cuts a piece into single characters, but keeps the given tokens whole."""
    return re.compile(f"(?s){longest_literal(whole_tokens)}|.").findall if whole_tokens else list
