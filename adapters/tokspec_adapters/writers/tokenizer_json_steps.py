"""A spec's normalize and split steps as the components of a tokenizer.json."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tokspec_adapters.importers.patterns import GPT2_PATTERN
from tokspec_adapters.writers.patterns import Spelling, as_written, leaves_nothing_unmatched
from tokspec_adapters.writers.refusal import CannotHoldError, without_step
from tokspec_adapters.writers.tokenizer_json_named import take_named
from tokspec_reference.character_map import CharacterMap
from tokspec_reference.pattern.parser import parse
from tokspec_reference.pattern.template import build_pattern, escape
from tokspec_reference.pattern.tree import Chars
from tokspec_reference.spec import step_kind
from tokspec_reference.tokenizer import Tokenizer

Component = dict[str, Any]
Step = Mapping[str, Any]

BYTE_LEVEL = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": False, "use_regex": False}
_BEHAVIORS = {
    "keep": "Isolated",
    "drop": "Removed",
    "join-previous": "MergedWithPrevious",
    "join-next": "MergedWithNext",
    "fuse": "Contiguous",
}


def sequence(key: str, components: list[Component]) -> Component | None:
    return {"type": "Sequence", key: components} if len(components) > 1 else next(iter(components), None)


def replace_pattern(pattern: str, content: str) -> Component:
    return {"type": "Replace", "pattern": {"Regex": pattern}, "content": content}


def replace_strings(pairs: Mapping[str, str]) -> list[Component]:
    return [{"type": "Replace", "pattern": {"String": old}, "content": new} for old, new in pairs.items()]


@dataclass
class Steps:
    tokenizer: Tokenizer
    spell: Spelling

    def pattern(self, source: str, step: Step) -> str:
        return self.spell(source, self.tokenizer.spec.semantics(step))

    def before_the_model(self) -> tuple[Component | None, Component | None]:
        """The normalizer and the pre-tokenizer."""
        spec = self.tokenizer.spec
        normalizers: list[Component] = []
        waiting = list(spec["normalize"])
        while waiting:
            named = self._take_named("normalize", waiting)
            normalizers += [named] if named else self._rewrite(waiting.pop(0))
        cuts: list[Component] = []
        waiting = list(spec["split"])
        while waiting:
            if (
                cut := self._take_named("split", waiting)
                or _take_metaspace(waiting)
                or self._take_cut(waiting)
            ):
                cuts.append(cut)
            elif cuts or any(token.normalized for token in self.tokenizer.added_tokens):
                raise CannotHoldError(
                    f"tokenizers has no {step_kind(waiting[0])} step that works on pieces",
                    without_step(spec, waiting[0]),
                )
            else:
                normalizers += self._rewrite(waiting.pop(0))
        if (spec.get("model") or {}).get("units") == "bytes":
            cuts = _then_bytes(cuts)
        return sequence("normalizers", normalizers), sequence("pretokenizers", cuts)

    def _take_named(self, stage: str, waiting: list[Step]) -> Component | None:
        # An export spells classes out instead, since a component's tables change between releases.
        return take_named(self.tokenizer.spec, stage, waiting) if self.spell is as_written else None

    def _take_cut(self, waiting: list[Step]) -> Component | None:
        step, kind = waiting[0], step_kind(waiting[0])
        if step.get("segment") == "scripts":
            del waiting[0]
            return {"type": "UnicodeScripts"}
        if kind == "segment":
            raise CannotHoldError(
                f"tokenizers cannot cut text into Unicode's {step['segment']}",
                without_step(self.tokenizer.spec, step),
            )
        if kind not in ("pattern", "show_bytes"):
            return None
        del waiting[0]
        if kind == "show_bytes":
            return BYTE_LEVEL
        source, unmatched = build_pattern(step), step["unmatched"]
        if (source, step["matches"], unmatched) == (r"\S+", "keep", "drop") and self.pattern(
            source, step
        ) == source:
            return {"type": "WhitespaceSplit"}  # 1.x takes only this before a Metaspace.
        # The usual spelling, which every reader of the format knows, where it means the same.
        if leaves_nothing_unmatched(parse(source, self.tokenizer.spec.semantics(step)).tree):
            unmatched = "keep"
        return {
            "type": "Split",
            "pattern": {"Regex": self.pattern(source, step)},
            "behavior": _BEHAVIORS[step["matches"] if unmatched == "keep" else unmatched],
            "invert": unmatched != "keep",
        }

    def _rewrite(self, step: Step) -> list[Component]:
        match step_kind(step), step[step_kind(step)]:
            case "form", form:
                return [{"type": form}]
            case "lowercase", "context-free":
                return [{"type": "Lowercase"}]
            case "lowercase", _:
                raise CannotHoldError(
                    "tokenizers lowercases with no final-sigma rule",
                    {f"{path}.lowercase": "context-free" for path in without_step(self.tokenizer.spec, step)},
                )
            case "replace", source:
                return [replace_pattern(self.pattern(source, step), step["with"])]
            case "pad", source:
                return self._pad(source, step)
            case "substitute", pairs:
                return replace_strings(pairs)
            case "prepend", prefix if step["where"] == "everywhere":
                present = [replace_pattern(rf"\A{escape(prefix * 2)}", prefix)] * step["unless_present"]
                return [{"type": "Prepend", "prepend": prefix}, *present] if prefix else []
            case "prepend", _:
                raise CannotHoldError(
                    "tokenizers prepends at the start alone only as part of Metaspace",
                    without_step(self.tokenizer.spec, step),
                )
            case "show_bytes", _:
                return [{"type": "ByteLevel"}]
        return self._character_map(step)

    def _pad(self, source: str, step: Step) -> list[Component]:
        padding = step["with"]
        match parse(source, self.tokenizer.spec.semantics(step)).tree.items:
            case (Chars(members),) if not any(ord(character) in members for character in padding):
                # An empty match at the very start has no character to align with, which tokenizers needs.
                one, mark = self.pattern(source, step), escape(padding)
                return [
                    {"type": "Prepend", "prepend": padding},
                    replace_pattern(f"(?<={one})", padding),
                    replace_pattern(f"(?={one})", padding),
                    replace_pattern(rf"\A{mark}", ""),
                ]
        raise CannotHoldError(
            "tokenizers can pad only single characters, with other characters",
            without_step(self.tokenizer.spec, step),
        )

    def _character_map(self, step: Step) -> list[Component]:
        vocabulary, components = self.tokenizer.vocabulary, list[Component]()
        if blob := vocabulary.character_maps.get(step["character_map"]):
            components.append({"type": "Precompiled", "precompiled_charsmap": b64encode(blob).decode()})
        if step["protect_user_tokens"]:
            version = self.tokenizer.spec.semantics(step).version
            unprotected = CharacterMap({**step, "protect_user_tokens": False}, version, vocabulary)
            if any(unprotected.mapped(token) != token for token in vocabulary.of_kind("user-defined")):
                raise CannotHoldError(
                    "tokenizers cannot keep a character map off user-defined tokens",
                    {
                        f"{path}.protect_user_tokens": False
                        for path in without_step(self.tokenizer.spec, step)
                    },
                )
        space = step["space_as"]
        if step["collapse_spaces"]:
            components.append(replace_pattern(r"\A +|(?<= ) +", ""))
        if step["dummy_space"] == "prefix":
            components.append({"type": "Prepend", "prepend": " "})
        components += replace_strings({" ": space} if space != " " else {})
        if step["collapse_spaces"]:
            components.append(replace_pattern(rf"{escape(space)}+\z", ""))
        if step["dummy_space"] == "suffix":
            components.append(replace_pattern(r"(?<=[\s\S])\z", space))
        return components


def _then_bytes(cuts: list[Component]) -> list[Component]:
    """1.x reads a prefix space only from a ByteLevel that stands alone, with GPT-2's pattern or none."""
    gpt2 = {"type": "Split", "pattern": {"Regex": GPT2_PATTERN}, "behavior": "Isolated", "invert": False}
    if cuts[:1] == [_metaspace(" ", "always")] and cuts[1:] in ([], [gpt2]):
        return [BYTE_LEVEL | {"add_prefix_space": True, "use_regex": len(cuts) > 1}]
    return [*cuts, BYTE_LEVEL]


def _metaspace(mark: str, scheme: str) -> Component:
    return {"type": "Metaspace", "replacement": mark, "prepend_scheme": scheme, "split": False}


def _take_metaspace(waiting: list[Step]) -> Component | None:
    """Metaspace is the one pre-tokenizer that rewrites: it marks spaces, may prepend one, and may cut."""
    pairs = waiting[0].get("substitute", {})
    marks = list(pairs) == [" "] and len(pairs[" "]) == 1
    mark, rest, scheme = pairs[" "] if marks else " ", waiting[marks:], "never"
    if rest and rest[0].get("prepend") == mark and rest[0]["unless_present"]:
        scheme = "first" if rest.pop(0)["where"] == "start" else "always"
    elif not marks:
        return None
    one = escape(mark)
    before_each_mark = ((one, "join-next"), (f"{one}[^{one}]*|[^{one}]+", "keep"))
    cuts = bool(rest) and (rest[0].get("pattern"), rest[0].get("matches")) in before_each_mark
    waiting[:] = rest[cuts:]
    return _metaspace(mark, scheme) | {"split": cuts}
