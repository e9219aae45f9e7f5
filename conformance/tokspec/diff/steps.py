"""Compares two lists of steps: runs of patterns by their automata, and the rest by what they hold."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from tokspec.automata.cuts import Cut
from tokspec.automata.differences import differing_texts
from tokspec.automata.reach import BeyondReach
from tokspec.diff.stage import Stage
from tokspec_reference.pattern.parser import parse
from tokspec_reference.pattern.template import build_pattern, escape
from tokspec_reference.pattern.tree import Choice, width
from tokspec_reference.semantics import Semantics
from tokspec_reference.spec import step_kind
from tokspec_reference.tokenizer import Tokenizer

MAX_CLUES = 200


@dataclass(frozen=True)
class Meaning:
    """All that decides what a step does, unless it cuts by a pattern."""

    kind: str
    settings: Mapping[str, Any]
    tree: Choice | None = None


def meanings(tokenizer: Tokenizer, steps: list[Any]) -> list[list[Cut] | Meaning]:
    """Runs of pattern steps, which may be empty, in turn with single steps of other kinds."""
    run: list[Cut] = []
    found: list[list[Cut] | Meaning] = [run]
    for step in steps:
        if "pattern" in step:
            tree = parse(build_pattern(step), tokenizer.spec.semantics(step)).tree
            run.append(Cut(tree, step["matches"], step["unmatched"]))
            continue
        for meaning in _meanings(step, tokenizer):
            found += [meaning, run := []]
    return found


def compare_steps(name: str, first: Tokenizer, second: Tokenizer) -> Stage:
    ones, others = meanings(first, first.spec[name]), meanings(second, second.spec[name])
    if ones == others:
        return Stage(name, True, "the same steps" if len(ones) > 1 or ones[0] else "no steps")
    if len(ones) != len(others):
        return Stage(name, False, "the steps are of different kinds")
    reasons, clues = [], []
    for one, other in zip(ones, others, strict=True):
        try:
            texts = _differing_texts(one, other)
        except BeyondReach as limit:
            reasons.append(f"not proved, because {limit}")
            break
        if texts is None:
            assert isinstance(one, Meaning) and isinstance(other, Meaning)
            reasons.append(_unlike(one, other))
        elif texts:
            reasons.append("the patterns match in different places")
            clues += texts
    if not reasons:
        return Stage(name, True, "written differently, but proved to do the same on every text")
    sees_the_text = len(ones) == 1 and not first.spec["normalize"]
    return Stage(name, False, "; ".join(reasons), clues, len(clues[0]) if clues and sees_the_text else 0)


def _differing_texts(one: list[Cut] | Meaning, other: list[Cut] | Meaning) -> list[str] | None:
    """None if they differ in more than their patterns."""
    if one == other:
        return []
    if isinstance(one, list) and isinstance(other, list):
        return _between_chains(one, other)
    assert isinstance(one, Meaning) and isinstance(other, Meaning)
    if not one.tree or not other.tree or (one.kind, one.settings) != (other.kind, other.settings):
        return None
    texts = _some(differing_texts([Cut(one.tree)], [Cut(other.tree)]))
    if not texts and 0 in (width(one.tree)[0], width(other.tree)[0]):
        raise BeyondReach(f"a {one.kind} pattern can match nothing")
    return texts


def _between_chains(one: list[Cut], other: list[Cut]) -> list[str]:
    try:
        return _some(differing_texts(one, other))
    except BeyondReach:
        # What lies beyond reach may be steps that both start or end with.
        short, other_short = one, other
        for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
            while short and other_short and short[end] == other_short[end]:
                short, other_short = short[rest], other_short[rest]
        if short == one or _some(differing_texts(short, other_short)):
            raise
        return []


def _some(texts: Iterator[str]) -> list[str]:
    found: list[str] = []
    try:
        found.extend(islice(texts, MAX_CLUES))
    except BeyondReach:
        if not found:
            raise
    return list(dict.fromkeys(found))


def _meanings(step: Mapping[str, Any], tokenizer: Tokenizer) -> list[Meaning]:
    kind, semantics, vocabulary = step_kind(step), tokenizer.spec.semantics(step), tokenizer.vocabulary
    settings = {key: value for key, value in step.items() if key not in ("dialect", "unicode", "regex")}
    if settings.get("tokens") == "all":
        del settings["tokens"]
    if kind == "substitute":
        pairs, plain = settings.pop(kind).items(), Semantics(semantics.version)
        return [Meaning("replace", settings | {"with": b}, parse(escape(a), plain).tree) for a, b in pairs]
    if kind in ("replace", "pad"):
        return [Meaning(kind, settings, parse(settings.pop(kind), semantics).tree)]
    if kind in ("form", "lowercase", "segment") or step.get("lookup") == "by-grapheme":
        settings["Unicode version"] = semantics.version
    if kind == "character_map":
        settings[kind] = vocabulary.character_maps.get(step[kind])
        settings["protect_user_tokens"] = step["protect_user_tokens"] and {
            *vocabulary.of_kind("user-defined")
        }
    return [Meaning(kind, settings)]


def _unlike(one: Meaning, other: Meaning) -> str:
    if one.kind != other.kind:
        return f"one has {one.kind} where the other has {other.kind}"
    return f"the {one.kind} steps differ in {unequal_fields(one.settings, other.settings)}"


def unequal_fields(one: Mapping[str, Any], other: Mapping[str, Any]) -> str:
    return ", ".join(key for key in {**one, **other} if one.get(key) != other.get(key))
