"""The choices that a regex engine makes silently, and each engine's preset."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from tokspec_reference.unicode.charset import CharSet
from tokspec_reference.unicode.tables import property_set


@dataclass(frozen=True)
class Semantics:
    """The defaults are fancy-regex's."""

    version: str
    space: str = "white-space"
    word: str = "unicode"
    digit: str = "decimal"
    case_folding: str = "simple"
    read_as: tuple[tuple[str, str], ...] = ()
    dollar: str = "text-end"
    caret: str = "text-start"
    dot: str = "newline"
    counted_plus: str = "possessive"
    nested_classes: bool = True


DIALECTS: dict[str, dict[str, Any]] = {
    "fancy-regex": {},
    "oniguruma": {
        "word": "oniguruma",
        "case_folding": "full",
        "dollar": "line-end",
        "caret": "line-start",
        "counted_plus": "repeat",
    },
    "python-regex": {"dollar": "final-newline", "nested_classes": False},
    "python-re": {"space": "python", "word": "python", "dollar": "final-newline", "nested_classes": False},
    "javascript": {
        "space": "javascript",
        "word": "ascii",
        "digit": "ascii",
        "dot": "line-terminators",
        "nested_classes": False,
    },
}


def resolve_semantics(spec: Mapping[str, Any], step: Mapping[str, Any]) -> Semantics:
    """Each field comes from the step, else from the top of the spec, else from the dialect."""
    fields = dict(DIALECTS[step.get("dialect", spec["dialect"])])
    for source in (spec, step):
        fields |= source.get("unicode", {}) | source.get("regex", {})
    fields["read_as"] = tuple((entry["characters"], entry["like"]) for entry in fields.get("read_as", ()))
    return Semantics(**fields)


def _union(version: str, *properties: str) -> CharSet:
    return CharSet(span for name in properties for span in property_set(name, version).ranges)


@cache
def space_set(meaning: str, version: str) -> CharSet:
    white_space = property_set("White_Space", version)
    return {
        "white-space": white_space,
        "python": white_space | CharSet([(0x1C, 0x1F)]),
        "javascript": (white_space - CharSet.of("\x85")) | CharSet.of("\ufeff"),
        "pcre2": white_space | CharSet.of("\u180e"),
        "ascii": CharSet.of(" \t\n\v\f\r"),
    }[meaning]


@cache
def digit_set(meaning: str, version: str) -> CharSet:
    return property_set("Nd", version) if meaning == "decimal" else CharSet.of("0123456789")


@cache
def word_set(meaning: str, version: str, *, in_class: bool = False) -> CharSet:
    if meaning in ("python", "ascii"):
        words = _union(version, "L", "N") | CharSet.of("_")
        return words if meaning == "python" else words & CharSet([(0, 127)])
    words = _union(version, "Alphabetic", "M", "Nd", "Pc")
    if meaning == "unicode":
        return words | property_set("Join_Control", version)
    # Outside brackets Oniguruma asks a Latin-1 table, which counts these six numbers as well.
    return words if in_class else words | CharSet.of("²³¹¼½¾")
