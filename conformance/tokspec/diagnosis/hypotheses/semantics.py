"""The engine reads the same steps with other Unicode tables, or in another regex dialect."""

from collections.abc import Iterator
from typing import Any

from tokspec.diagnosis.hypotheses.clues import Clues, differs, nearest_versions, other_values
from tokspec.diagnosis.variant import Hypothesis
from tokspec_reference.spec import step_kind

_PATTERN_STEPS = ("pattern", "replace", "pad")
_CAUSES = {
    "unicode.space": "white-space",
    "unicode.word": "word-characters",
    "unicode.digit": "word-characters",
    "unicode.case_folding": "case-folding",
    "regex.counted_plus": "counted-possessive",
    "regex.dollar": "anchors",
    "regex.caret": "anchors",
    "regex.dot": "anchors",
    "regex.nested_classes": "pattern",
}
_SUMMARIES = {
    ("unicode.space", "python"): r"reads \s as Python's re does, with U+001C to U+001F",
    ("unicode.space", "javascript"): r"reads \s as JavaScript does, with U+FEFF and without U+0085",
    ("unicode.space", "pcre2"): r"reads \s as PCRE2 does, with U+180E",
    ("unicode.space", "ascii"): r"reads \s as ASCII white space only",
    (
        "regex.counted_plus",
        "repeat",
    ): "reads {m,n}+ as a repeated group, so the cap is lost; the spec says possessive",
}


def propose(clues: Clues) -> Iterator[Hypothesis]:
    if any(not witness.text.isascii() for witness in clues.shrunk):
        yield from _versions(clues)
    steps = list(clues.steps(*_PATTERN_STEPS))
    for field, cause in _CAUSES.items() if steps else ():
        group, name = field.split(".")
        written = getattr(clues.spec.semantics(steps[0][1]), name)
        for value in other_values(group, name, written):
            changes: dict[str, Any] = {field: value}
            changes |= {f"{path}.{field}": value for path, step in steps if name in step.get(group, {})}
            yield Hypothesis(cause, _SUMMARIES.get((field, value), differs(field, value, written)), changes)
    if steps:
        entry = {"characters": r"[\p{Nl}\p{No}]", "like": "中"}
        changes = {"unicode.read_as": [*clues.spec["unicode"].get("read_as", []), entry]}
        yield Hypothesis(
            "numbers-as-letters", "reads numbers that are not decimal digits as letters", changes
        )


def _versions(clues: Clues) -> Iterator[Hypothesis]:
    """One version for the whole spec, for each step that names its own, or for all of them at once."""
    versioned = list(clues.steps(*_PATTERN_STEPS, "form", "lowercase", "segment", "character_map"))
    own = {path: step for path, step in versioned if "version" in step.get("unicode", {})}
    scopes = (
        [("", ["unicode.version"], clues.spec["unicode"]["version"])] if len(own) < len(versioned) else []
    )
    for path, step in versioned:
        if path in own or len(versioned) - len(own) > 1:
            where = f" in {path} ({step_kind(step)})"
            scopes.append((where, [f"{path}.unicode.version"], clues.spec.semantics(step).version))
    for written in dict.fromkeys(step["unicode"]["version"] for step in own.values()):
        paths = [path for path, step in own.items() if step["unicode"]["version"] == written]
        if len(paths) > 1:
            scopes.append((f" in {', '.join(paths)}", [f"{path}.unicode.version" for path in paths], written))
    for where, fields, written in scopes:
        for version in nearest_versions(written)[1:]:
            summary = f"reads Unicode {version}{where}, the spec says {written}"
            yield Hypothesis("unicode-version", summary, dict.fromkeys(fields, version))
