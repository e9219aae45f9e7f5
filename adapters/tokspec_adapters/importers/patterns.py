"""Turns a publisher's pattern into a split step, with its contractions and digit cap as fields."""

import re

from tokspec_adapters.importers.imported import UNICODE_VERSION
from tokspec_adapters.writers.patterns import leaves_nothing_unmatched
from tokspec_reference.pattern.parser import parse
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.pattern.tree import Node
from tokspec_reference.semantics import DIALECTS, Semantics
from tokspec_reference.spec import Fields

GPT2_PATTERN = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"

_CONTRACTIONS = re.compile(r"\(\?(i?):('[a-z]+(?:\|'[a-z]+)+)\)|^('[a-z]+(?:\|'[a-z]+)+)(?=\|)")
# tiktoken's newer spelling, with the apostrophe outside the group.
_FACTORED = re.compile(r"^'\(\?(i?):\[([a-z]+)\]((?:\|[a-z]+)+)\)(?=\|)")
_DIGITS = re.compile(r"\\p\{N\}(?:\{1,([1-9][0-9]{0,2})\}|\+)(?![^\[]*\])")  # Not inside a class.
_CONTROLS = re.compile(r"(?s)\\.|([\r\n\t])")


def pattern_step(pattern: str, dialect: str) -> Fields:
    """A step whose built pattern matches exactly what the publisher's does."""
    tree = _tree(pattern, dialect)
    pattern = _CONTROLS.sub(lambda found: repr(found[1])[1:-1] if found[1] else found[0], pattern)
    step: Fields = {"pattern": pattern}
    if found := _FACTORED.search(pattern):
        # Both sides of the group are fixed, so the apostrophe may move into each branch.
        listed = "|".join(f"'{ending}" for ending in [*found[2], *found[3].split("|")[1:]])
        pattern = (f"(?i:{listed})" if found[1] else listed) + pattern[found.end() :]
        step, tree = {"pattern": pattern}, _tree(pattern, dialect)
    for lift in (_lift_contractions, _lift_digits):
        lifted = lift(step)
        step = lifted if lifted and _tree(build_pattern(lifted), dialect) == tree else step
    return step


def leaves_no_gap(pattern: str, dialect: str) -> bool:
    """Whether a match is sure to start at every character, so that no text is ever unmatched."""
    return leaves_nothing_unmatched(_tree(pattern, dialect))


def _tree(pattern: str, dialect: str) -> Node:
    return parse(pattern, Semantics(UNICODE_VERSION, **DIALECTS[dialect])).tree


def _lift_contractions(step: Fields) -> Fields | None:
    if not (found := _CONTRACTIONS.search(step["pattern"])):
        return None
    contractions = {"list": (found[2] or found[3]).split("|")} | ({"case_fold": True} if found[1] else {})
    pattern = step["pattern"].replace(found[0], "{contractions}")
    return step | {"pattern": pattern, "contractions": contractions}


def _lift_digits(step: Fields) -> Fields | None:
    if not (found := _DIGITS.search(step["pattern"])):
        return None
    cap = {"digit_group": int(found[1])} if found[1] else {}
    return step | {"pattern": _DIGITS.sub("{digits}", step["pattern"])} | cap
