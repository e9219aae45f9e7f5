"""Finding the longest of many literal strings."""

import re
from collections.abc import Iterable
from itertools import groupby
from os.path import commonprefix

_MAX_BRANCHING_DEPTH = 20


def longest_literal(literals: Iterable[str]) -> str:
    """A pattern for `re` that matches the longest literal present. Shared prefixes are tested once."""
    ordered = sorted(set(filter(None, literals)))
    return _tree(ordered, 0) if ordered else "(?!)"


def _tree(ordered: list[str], depth: int) -> str:
    if len(ordered) == 1 or depth > _MAX_BRANCHING_DEPTH:
        return "(?:" + "|".join(map(re.escape, sorted(ordered, key=len, reverse=True))) + ")"
    shared = commonprefix(ordered)  # noqa: RUF071 - by character is what is wanted
    rests = [literal[len(shared) :] for literal in ordered]
    groups = groupby(filter(None, rests), key=lambda rest: rest[0])
    branches = [_tree(list(group), depth + 1) for _, group in groups]
    return f"{re.escape(shared)}(?:{'|'.join(branches)}{'|' * (rests[0] == '')})"
