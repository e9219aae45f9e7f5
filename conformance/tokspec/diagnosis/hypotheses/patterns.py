"""The engine has another pattern: other contractions, another cap, or a slip in the text of it."""

import re
from collections.abc import Iterator
from typing import Any

from tokspec.diagnosis.hypotheses.clues import Clues, differs, other_values
from tokspec.diagnosis.variant import Hypothesis
from tokspec_reference.pattern.parser import parse
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.spec import Fields, catalogue, load_spec, step_kind

MAX_EDITED_LENGTH = 600

_ELEMENT = re.compile(r"\\[pPx]\{[^}]*\}|\\.|\{\d+(?:,\d*)?\}|\(\?(?:i:|:|<?[=!]|>)|.-[^\]\\]|.", re.DOTALL)
_CLASS = r"\[\^?(?:\\.|[^\]\\])+\]"
_PARTS = re.compile(rf"\(\?<?[=!][^()]*\)|(?:{_CLASS}|\\[pP]\{{\w+\}}|\\.|[^()|\\])[?*]\+?")
_SWAPS = {
    "+": ["", "*"],
    "*": ["", "+", "?"],
    "?": ["", "*"],
    "$": [""],
    " ": [r"\s"],
    r"\s": [" ", r"[ \t]", r"[^\S\r\n]"],
    r"\p{N}": [r"\d", "0-9", "[0-9]"],
    r"\d": [r"\p{N}", "0-9", "[0-9]"],
    "A-Z": [r"\p{L}", r"\p{Lu}"],
    "a-z": [r"\p{L}", r"\p{Ll}"],
    "0-9": [r"\d", r"\p{N}"],
    r"\p{L}": ["a-zA-Z", "[a-zA-Z]", r"\p{L}\p{M}", r"[\p{L}\p{M}]"],
}
_EVERYWHERE = [
    (r"\r\n", r"\n"),
    (r"\r\n", r"\r"),
    (r"\p{N}", r"\d"),
    (r"\p{M}", ""),
    (r"\p{Lt}", ""),
    (r"\p{Lm}", ""),
    (r"\p{Lo}", ""),
    (r"\p{M}", r"\p{Mn}"),
    (r"\p{N}", "[0-9]"),
    (r"\p{L}", "[a-zA-Z]"),
    (r"\p{L}", r"[\p{L}\p{M}]"),
    (r"\p{L}", r"\p{Alphabetic}"),
]


def fields(clues: Clues) -> Iterator[Hypothesis]:
    for path, step in clues.steps("pattern"):
        if "contractions" in step:
            yield from _contractions(clues, f"{path}.contractions", step["contractions"])
        if "{digits}" in step["pattern"]:
            written = step.get("digit_group")
            for cap in (cap for cap in (None, *range(1, 11)) if cap != written):
                summary = f"takes {_digits(cap)} at a time, the spec says {_digits(written)}"
                yield Hypothesis("digit-group", summary, {f"{path}.digit_group": cap})
        for field in ("matches", "unmatched"):
            for value in other_values("pattern_step", field, step[field]):
                if (field, value) == ("matches", "drop"):
                    continue  # Any engine that gives nothing at all would fit.
                cause = "unmatched-text" if field == "unmatched" else "split-step"
                yield Hypothesis(
                    cause, differs(f"{path}.{field}", value, step[field]), {f"{path}.{field}": value}
                )
        if "++$" in step["pattern"]:
            # Where a regex engine has no possessive repeats. Neither change shows without the other.
            greedy = {
                f"{path}.pattern": step["pattern"].replace("++$", "+$"),
                f"{path}.regex.dollar": "line-end",
            }
            yield Hypothesis("anchors", "reads `++$` as a plain `+` before any line's end", greedy)
        if r"\p{L}\p{N}]" in step["pattern"]:
            short = step["pattern"].replace(r"\p{L}\p{N}]", r"\p{L}\p{N}_]")
            yield Hypothesis(
                "underscore-lost", "matches the underscore with no branch", {f"{path}.pattern": short}
            )


def joined(clues: Clues) -> Iterator[Hypothesis]:
    steps = clues.spec["split"]
    if len(steps) > 1 and len(list(clues.steps("pattern"))) == len(steps):
        step = _with_pattern(steps[-1], "|".join(map(build_pattern, steps)))
        summary = f"cuts once with the {len(steps)} patterns as alternatives, the spec says with each in turn"
        yield Hypothesis("split-step", summary, {"split": [step]})


def _with_pattern(step: Fields, pattern: str) -> dict[str, Any]:
    return {k: v for k, v in step.items() if k not in ("contractions", "digit_group")} | {"pattern": pattern}


def _digits(cap: int | None) -> str:
    return f"up to {cap} digit{'s' * (cap > 1)}" if cap else "any number of digits"


def _contractions(clues: Clues, path: str, written: Fields) -> Iterator[Hypothesis]:
    how = "only in the case written" if written["case_fold"] else "in any case"
    yield Hypothesis(
        "contraction-case", f"matches contractions {how}", {f"{path}.case_fold": not written["case_fold"]}
    )
    listed = written["list"]
    yield Hypothesis("contraction-list", "has no contractions", {f"{path}.list": []})
    for entry in listed:
        rest = [other for other in listed if other != entry]
        yield Hypothesis("contraction-list", f"lacks the contraction {entry}", {f"{path}.list": rest})
    marks = [(w.text, m.start()) for w in clues.shrunk for m in re.finditer("['’‘ʼ`´]", w.text[:30])]
    extra = dict.fromkeys(text[start : start + size].lower() for text, start in marks for size in (2, 3, 4))
    for mark in dict.fromkeys(entry[0] for entry in extra if entry[0] != "'"):
        more = [entry.replace("'", mark) for entry in listed]
        yield Hypothesis(
            "contraction-list",
            f"also takes contractions written with {mark}",
            {f"{path}.list": listed + more},
        )
    for entry in (entry for entry in extra if entry not in listed and entry[1:].isalpha()):
        yield Hypothesis(
            "contraction-list",
            f"has the extra contraction {entry}",
            {f"{path}.list": [*listed, entry]},
            is_guess=True,
        )


def rewritten(clues: Clues, *, only_properties: bool = False) -> Iterator[Hypothesis]:
    for path, step in clues.steps("pattern"):
        source = build_pattern(step)
        seen, narrowed = {source}, {source.replace(old, new) for old, new in _EVERYWHERE}
        proposals = [*_published_patterns(), *_guarded_contractions(clues, step)]
        if len(source) <= MAX_EDITED_LENGTH:
            shortest = min((witness.item for witness in clues.of("encode", "split")), key=len)
            proposals += _edits(source, parse(source, clues.spec.semantics(step)).branches, shortest[:3])
        for pattern, summary in proposals:
            if pattern not in seen and not (only_properties and _properties(pattern) == _properties(source)):
                seen.add(pattern)
                changed = _with_pattern(step, pattern)
                yield Hypothesis("pattern", summary, {path: changed}, is_guess=True)
                # While a pattern matches every character, nothing says what a port does with the rest.
                if step["unmatched"] == "drop" and pattern in narrowed:
                    changes = {path: changed | {"unmatched": "keep"}}
                    yield Hypothesis(
                        "pattern", f"{summary}, and keeps what no branch matches", changes, is_guess=True
                    )


def _properties(pattern: str) -> list[str]:
    """The parts of a pattern whose slips may show only on characters outside ASCII."""
    return re.findall(r"\\[pP]\{\w+\}|\\[sSdDwW]|[^ -~]| \?", pattern)


def _published_patterns() -> Iterator[tuple[str, str]]:
    for name in ("gpt2", "cl100k_base", "llama3", "o200k_base", "qwen3", "tekken"):
        for step in load_spec(catalogue()[name])["split"] if name in catalogue() else ():
            if step_kind(step) == "pattern":
                yield build_pattern(step), f"cuts as the pattern of {name} does"


def _guarded_contractions(clues: Clues, step: Fields) -> Iterator[tuple[str, str]]:
    """A hand-written splitter often looks at what is beside a contraction, as no published pattern does."""
    listed = step.get("contractions", {}).get("list", ())
    guards = {
        r"(?<=\p{L}){contractions}": "only after a letter",
        r"{contractions}(?!\p{L})": "only where no letter follows",
    }
    texts = (witness.item for witness in clues.remaining if not witness.is_decoding)
    if leads := sorted({ord(text[0]) for text in texts if text[1:] in listed and text.isascii()}):
        members = "".join(f"\\x{lead:02X}" for lead in leads)
        guards[f"(?<![{members}]){{contractions}}"] = f"only where none of `[{members}]` comes before"
    for guarded, where in guards.items() if listed else ():
        pattern = build_pattern({**step, "pattern": step["pattern"].replace("{contractions}", guarded)})
        yield pattern, f"takes a contraction {where}"


def _edits(source: str, branches: tuple[str, ...], suspects: str) -> Iterator[tuple[str, str]]:
    for index, branch in enumerate(branches):
        earlier, later = branches[:index], branches[index + 1 :]
        yield "|".join([*earlier, *later]), f"cuts as if the pattern lacked the branch `{branch}`"
        if later:
            yield (
                "|".join([*earlier, later[0], branch, *later[1:]]),
                f"cuts as if `{later[0]}` came before `{branch}`",
            )
        spans = [(found.span(), new) for found in _PARTS.finditer(branch) for new in ("", " ?")]
        spans += [((0, 0), " ?"), ((len(branch), len(branch)), r"[\r\n]*")]
        members = [f"\\x{ord(c):02X}" for c in suspects if c.isascii() and not c.isalnum()]
        spans += [((found.end() - 1,) * 2, new) for found in re.finditer(_CLASS, branch) for new in members]
        for found in _ELEMENT.finditer(branch):
            spans += [(found.span(), new) for new in ["", *_SWAPS.get(found[0], [])]]
        for (start, end), new in spans:
            edited = branch[:start] + new + branch[end:]
            yield "|".join([*earlier, edited, *later]), f"cuts as if the branch `{branch}` were `{edited}`"
    for old, new in _EVERYWHERE:
        yield (
            source.replace(old, new),
            f"cuts as if every `{old}` were " + (f"`{new}`" if new else "left out"),
        )
