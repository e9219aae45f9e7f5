"""Seeing the pieces of an engine that hides them.

In a vocabulary that holds every substring of the texts and is looked up whole, each piece is one id.
"""

from __future__ import annotations

from collections.abc import Iterable

MAX_PROBED_LENGTH = 96

TOO_LONG = {"unsupported": f"its pieces can be seen only in texts of up to {MAX_PROBED_LENGTH} characters"}


def substrings(texts: Iterable[str]) -> set[str]:
    suffixes = {
        text[start:] for text in texts if len(text) <= MAX_PROBED_LENGTH for start in range(len(text))
    }
    return {suffix[:end] for suffix in suffixes for end in range(1, len(suffix) + 1)}
