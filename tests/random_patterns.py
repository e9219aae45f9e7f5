"""Seeded random patterns over a tiny alphabet, and what the `regex` package makes of them."""

import random
from itertools import product

import regex

from tokspec_reference.errors import PatternError
from tokspec_reference.pattern.parser import parse
from tokspec_reference.semantics import DIALECTS, Semantics
from tokspec_reference.split import PatternCut

SEMANTICS = Semantics("16.0", **DIALECTS["python-regex"])
LETTERS = "ab \n"
RULES = [
    *(("keep", other) for other in ("keep", "drop", "join-previous", "join-next")),
    *((other, "keep") for other in ("drop", "join-previous", "join-next", "fuse")),
]

_CLASSES = ["a", "a", "b", " ", "[ab]", "[^a]", r"\s", r"\S", r"\n", "."]
_COUNTS = ["", "", "", "?", "*", "+", "{2}", "{1,2}", "{0,2}", "{2,}"]


def texts_up_to(length, letters=LETTERS):
    return ["".join(text) for size in range(length + 1) for text in product(letters, repeat=size)]


def random_pattern(chooser: random.Random):
    def branches(depth):
        return "|".join(sequence(depth) for _ in range(chooser.randint(1, 3 - depth)))

    def sequence(depth):
        return "".join(item(depth) for _ in range(chooser.randint(1, 3 if depth == 0 else 2)))

    def item(depth):
        roll = chooser.random()
        if roll < 0.07:
            return chooser.choice(["$", "^", r"\b", r"\B"])
        if roll < 0.12:
            return f"(?<{chooser.choice('=!')}{chooser.choice([*_CLASSES, 'ab', 'a+', 'b|a '])})"
        if roll < 0.22 and depth < 2:
            return f"(?{chooser.choice('=!')}{branches(depth + 1)})"
        is_group = roll < 0.38 and depth < 2
        atom = f"(?{chooser.choice('::>')}{branches(depth + 1)})" if is_group else chooser.choice(_CLASSES)
        count = chooser.choice(_COUNTS)
        return atom + count + (count and chooser.choice(["", "", "?", "+"]))

    while True:
        try:
            return parse(branches(0), SEMANTICS).source
        except PatternError:
            continue


def step(pattern, rules=("keep", "drop")):
    return PatternCut({"pattern": pattern, "matches": rules[0], "unmatched": rules[1]}, SEMANTICS)


def spans_by_regex(pattern, text):
    """After an empty match the search moves on a character, and one that touches the last match is none."""
    search, spans, position = regex.compile(pattern).search, [], 0
    while position <= len(text) and (found := search(text, position)):
        if found.start() < found.end() or not spans or spans[-1][1] != found.start():
            spans.append(found.span())
        position = found.end() + (found.start() == found.end())
    return spans


def chained_spans(steps, text):
    spans = [(0, len(text))] if text else []
    for one in steps:
        spans = [(start + a, start + b) for start, end in spans for a, b in one.spans(text[start:end])]
    return spans
