"""Steps that rewrite text. They make up `normalize`, and may also stand in `split` and `decode`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from tokspec_reference.byte_display import display_text
from tokspec_reference.character_map import CharacterMap
from tokspec_reference.pattern.matcher import Matcher, matcher
from tokspec_reference.pattern.parser import parse
from tokspec_reference.pattern.template import escape
from tokspec_reference.semantics import Semantics
from tokspec_reference.spec import step_kind
from tokspec_reference.unicode.casing import lowercaser
from tokspec_reference.unicode.normalization import normalizer
from tokspec_reference.vocabulary.tables import Vocabulary


@dataclass(frozen=True)
class Rewrite:
    """A text's *lead* is how many of its first characters come from the input's first character.

    Only `prepend` with `where: start` asks for it. For `where: first-part`, the lead is the whole text.
    """

    apply: Callable[[str], str]
    new_lead: Callable[[str, int], int] | None = None
    only_at_start: bool = False

    def with_lead(self, text: str, lead: int) -> tuple[str, int]:
        if not lead:
            return (text if self.only_at_start else self.apply(text)), 0
        return self.apply(text), self.new_lead(text, lead) if self.new_lead else len(self.apply(text[:lead]))


def build_rewrite(step: Mapping[str, Any], semantics: Semantics, vocabulary: Vocabulary) -> Rewrite:
    match step_kind(step):
        case "form":
            return Rewrite(normalizer(step["form"], semantics.version))
        case "lowercase":
            return Rewrite(lowercaser(semantics.version, step["lowercase"] == "final-sigma"))
        case "replace":
            return _replace(matcher(parse(step["replace"], semantics).tree), step["with"])
        case "pad":
            return _pad(matcher(parse(step["pad"], semantics).tree), step["with"])
        case "substitute":
            return _substitute(step["substitute"], semantics)
        case "prepend":
            return _prepend(step)
        case "show_bytes":
            return Rewrite(display_text)
    character_map = CharacterMap(step, semantics.version, vocabulary)
    # What follows a deleted first character takes over its place.
    return Rewrite(character_map, lambda text, lead: len(character_map(text[:lead])) or 1)


def _replace(pattern: Matcher, replacement: str) -> Rewrite:
    def new_lead(text: str, lead: int) -> int:
        # A replacement comes from the last character that it replaces.
        change = 0
        for start, end in pattern.spans(text):
            if end > lead:
                return min(start, lead) + change
            change += len(replacement) - (end - start)
        return lead + change

    return Rewrite(lambda text: replacement.join(pattern.between(text)) if text else text, new_lead)


def _pad(pattern: Matcher, padding: str) -> Rewrite:
    def apply(text: str) -> str:
        edges = [0, *(edge for span in pattern.spans(text) for edge in span), len(text)]
        return padding.join(map(text.__getitem__, map(slice, edges, edges[1:]))) if text else text

    return Rewrite(apply)


def _substitute(pairs: Mapping[str, str], semantics: Semantics) -> Rewrite:
    def apply(text: str) -> str:
        for old, new in pairs.items():
            text = text.replace(old, new)
        return text

    def new_lead(text: str, lead: int) -> int:
        for old, new in pairs.items():
            text, lead = _replace(matcher(parse(escape(old), semantics).tree), new).with_lead(text, lead)
        return lead

    return Rewrite(apply, new_lead if any(len(old) > 1 for old in pairs) else None)


def _prepend(step: Mapping[str, Any]) -> Rewrite:
    prefix, unless_present = step["prepend"], step["unless_present"]

    def apply(text: str) -> str:
        return text if not text or (unless_present and text.startswith(prefix)) else prefix + text

    return Rewrite(apply, only_at_start=step["where"] != "everywhere")
