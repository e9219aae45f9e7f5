"""The engine rewrites text differently, or has a step more or fewer."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from tokspec.diagnosis.experiments import reproduces
from tokspec.diagnosis.hypotheses.clues import Clues, differs, nearest_versions, other_values
from tokspec.diagnosis.variant import Hypothesis
from tokspec_reference.semantics import space_set
from tokspec_reference.spec import Fields, step_kind

_FIELDS = {
    "form": {"form": "normalization"},
    "lowercase": {"lowercase": "normalization"},
    "prepend": {"unless_present": "prefix-space", "where": "prefix-space"},
    "character_map": {
        "lookup": "character-map",
        "collapse_spaces": "spaces",
        "dummy_space": "prefix-space",
        "protect_user_tokens": "normalization",
    },
}
_EXTRA_STEPS: list[tuple[str, str, list[Fields]]] = [
    ("normalization", "lowercases the text", [{"lowercase": "final-sigma"}]),
    ("normalization", "lowercases the text, with no final sigma", [{"lowercase": "context-free"}]),
    ("normalization", "strips accents", [{"form": "NFD"}, {"replace": r"\p{Mn}"}]),
    ("normalization", "turns CR LF into LF", [{"substitute": {"\r\n": "\n"}}]),
    ("normalization", "turns CR LF and CR into LF", [{"substitute": {"\r\n": "\n", "\r": "\n"}}]),
    ("normalization", "turns CR into LF unless LF follows", [{"replace": r"\r(?!\n)", "with": "\n"}]),
    ("normalization", "lowercases I to ı, as a Turkish locale does", [{"substitute": {"I": "ı"}}]),
    ("normalization", "straightens curly quotes", [{"substitute": {"‘": "'", "’": "'", "“": '"', "”": '"'}}]),
    ("normalization", "drops a leading byte order mark", [{"replace": r"\A\x{FEFF}"}]),
    ("normalization", "stops at the first NUL", [{"replace": r"\x00[\s\S]*"}]),
    ("spaces", "strips white space from both ends", [{"replace": r"\A\s+|(?<!\s)\s+\z"}]),
    (
        "spaces",
        "strips both ends as Python's strip() does",
        [{"replace": r"\A\s+|(?<!\s)\s+\z", "unicode": {"space": "python"}}],
    ),
    ("spaces", "strips leading white space", [{"replace": r"\A\s+"}]),
    ("spaces", "strips trailing white space", [{"replace": r"(?<!\s)\s+\z"}]),
    ("spaces", "drops a final line feed", [{"replace": r"\n\z"}]),
    ("spaces", "turns each run of white space into one space", [{"replace": r"\s+", "with": " "}]),
    ("spaces", "collapses runs of spaces", [{"replace": "  +", "with": " "}]),
    ("prefix-space", "adds a space before the text", [{"prepend": " "}]),
    ("prefix-space", "adds a space before a text that has none", [{"prepend": " ", "unless_present": True}]),
]
# What ports write for the classes that a step removes.
_CLASS_SLIPS = {
    r"\p{Mn}": [r"\p{M}", r"[\x{300}-\x{36F}]"],
    r"\p{Cf}": ["", r"\p{C}"],
    r"\p{Co}": [""],
    r"\x{FFFD}": [""],
}


def propose(clues: Clues) -> Iterator[Hypothesis]:
    if not clues.of("encode", "split"):
        return
    for path, step in clues.steps():
        kind = step_kind(step)
        for field, cause in _FIELDS.get(kind, {}).items():
            for value in other_values(f"{kind}_step", field, step[field]):
                yield Hypothesis(
                    cause, differs(f"{path}.{field}", value, step[field]), {f"{path}.{field}": value}
                )
        cause = (
            "prefix-space"
            if kind == "prepend"
            else "split-step"
            if path.startswith("split")
            else "normalization"
        )
        yield Hypothesis(cause, f"leaves out {path} ({kind}: {str(step[kind])[:40]})", {path: None})
        if kind == "character_map" and step[kind] != "none":
            yield Hypothesis("normalization", "leaves out the character map", {f"{path}.{kind}": "none"})
        for old, slips in _CLASS_SLIPS.items() if kind == "replace" else ():
            for pattern in (step[kind].replace(old, new) for new in slips if old in step[kind]):
                summary = differs(f"{path}.replace", pattern, step[kind])
                yield Hypothesis("normalization", summary, {f"{path}.replace": pattern})
    written = clues.spec.written.get("normalize", [])
    for index in range(len(written) - 1):
        first, second = written[index : index + 2]
        if {step_kind(first), step_kind(second)} == {"form", "replace"}:
            rest = written[:index] + written[index + 2 :]
            yield Hypothesis(
                "normalization", f"leaves out normalize.{index} and the step after it", {"normalize": rest}
            )
        if (step_kind(first), step_kind(second)) == ("prepend", "substitute"):
            swapped = [*written[:index], second, {**first, "unless_present": True}, *written[index + 2 :]]
            summary = "adds no prefix space to a text that starts with a space, unlike the spec"
            yield Hypothesis("prefix-space", summary, {"normalize": swapped})
    yield from _forms(clues, written)
    for cause, summary, steps in [*_EXTRA_STEPS, *_from_witnesses(clues)]:
        changes = {"normalize": [*steps, *written]}
        yield Hypothesis(cause, f"{summary}, which the spec does not", changes, is_guess="U+" in summary)


def _forms(clues: Clues, written: list[Fields]) -> Iterator[Hypothesis]:
    """A form that fits a text is tried with each version's tables, since the engine has its own."""
    versions, witnesses = nearest_versions(clues.spec.semantics().version), clues.of("encode", "split")
    places: list[tuple[str, list[Fields], list[Fields]]] = [(", which the spec does not", [], written)]
    if written:
        places.append((" after the spec's own steps", written, []))
    for index, step in enumerate(written):
        if step.get("character_map", "none") != "none":
            after = [{**step, "character_map": "none"}, *written[index + 1 :]]
            places.append((" in place of the character map", written[:index], after))
    for form, (where, before, after) in product(("NFC", "NFKC", "NFD", "NFKD"), places):
        hypotheses = [
            Hypothesis(
                "normalization",
                f"applies {form} as of Unicode {version}{where}",
                {"normalize": [*before, {"form": form, "unicode": {"version": version}}, *after]},
            )
            for version in versions
        ]
        variant = clues.current.assuming(hypotheses[0])
        if any(reproduces(variant, witness) for witness in witnesses if not witness.item.isascii()):
            yield from hypotheses


def _from_witnesses(clues: Clues) -> Iterator[tuple[str, str, list[dict[str, Any]]]]:
    """Single characters that the engine drops or takes for a space."""
    tokenizer = clues.current.tokenizer
    if clues.spec["normalize"]:
        spaces = map(chr, space_set("white-space", clues.spec.semantics().version))
        if kept := [space for space in spaces if space != " " and space in tokenizer.normalize(f"a{space}b")]:
            names = ", ".join(f"U+{ord(space):04X}" for space in kept[:4]) + (" and more" if kept[4:] else "")
            yield "spaces", f"splits at all white space ({names})", [{"substitute": dict.fromkeys(kept, " ")}]
    texts = [witness.item for witness in clues.of("encode", "split") if len(witness.item) <= 3]
    for character in list(dict.fromkeys(c for text in texts for c in text if not " " <= c <= "~"))[:4]:
        name = f"U+{ord(character):04X}"
        yield "normalization", f"drops {name}", [{"substitute": {character: ""}}]
        yield "normalization", f"turns {name} into a space", [{"substitute": {character: " "}}]
