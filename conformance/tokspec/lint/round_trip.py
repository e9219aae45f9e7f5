"""Texts that do not come back from their ids. This check samples; it proves nothing."""

from collections.abc import Iterator
from typing import Literal

from tokspec.automata.alphabet import FAMILIAR
from tokspec.diff.witness import shrunk
from tokspec.lint.problem import Problem
from tokspec.reports.visible import visible
from tokspec_reference.errors import TextError
from tokspec_reference.tokenizer import Tokenizer

_Failure = Literal["refused", "dropped", "undecodable", "misread", "merged"]

_TEXTS = [
    "Dr. Alvarez didn't expect the low-cost re-analysis.",
    *[
        " a",
        "a ",
        "a  b",
        "a\nb",
        "a\tb",
        "a\r\nb",
        "a , b",
        "1234567",
        "cafe\u0301",
        "低コスト",
        "👍🏽",
        "ﬁ",
    ],
    # What models use as marks.
    *["▁", "a▁b", "Ġa", "a##b", "a@@ b", "a</w>b", "<0x41>"],
    *FAMILIAR,
    # Between them, these hold every byte that UTF-8 has.
    *map(chr, [*range(0xC0), *range(0xC0, 0x800, 0x40), 0x800, *range(0x1000, 0x10000, 0x1000)]),
    *map(chr, [0x10000, 0x40000, 0x80000, 0xC0000, 0x100000]),
]


def round_trip_problems(tokenizer: Tokenizer) -> Iterator[Problem]:
    spec = tokenizer.spec
    strict = tokenizer
    if spec["model"].get("unknown") == "drop":
        strict = Tokenizer(spec.changed({"model.unknown": "error"}, trusted=True), tokenizer.vocabulary)

    def failure(text: str) -> _Failure | None:
        try:
            ids = strict.encode(text)
        except TextError:
            return "refused" if strict is tokenizer else "dropped"
        try:
            back = tokenizer.decode(ids)
        except TextError:
            return "undecodable"
        if back == text:
            return None
        try:
            return (
                "merged"
                if spec["model"].get("unknown") in ids or tokenizer.encode(back) == ids
                else "misread"
            )
        except TextError:
            return "misread"

    def shown(kind: _Failure, text: str) -> Problem:
        return _problem(tokenizer, kind, shrunk(text, lambda shorter: failure(shorter) == kind))

    firsts = {failure(text): text for text in reversed(_TEXTS)}
    return (shown(kind, text) for kind, text in firsts.items() if kind)


def _problem(tokenizer: Tokenizer, failure: _Failure, text: str) -> Problem:
    spec = tokenizer.spec
    if failure in ("refused", "dropped"):
        message = f"No token covers part of this text, so it is {failure}."
        fix = "Give the vocabulary every byte, or set model.unknown to an id."
        return Problem("warning", "unknown-input", message, spec.place(("model", "unknown")), fix, text)
    place = spec.place(("decode",) if "decode" in spec.written else ("model",))
    if failure == "undecodable":
        return Problem(
            "warning", "round-trip", "This text gives ids that cannot be decoded.", place, "", text
        )
    back = tokenizer.decode(tokenizer.encode(text))
    message = f"This text comes back as {f'`{visible(back)}`' if back else 'nothing'}"
    if failure == "merged":
        return Problem(
            "note", "round-trip", f"{message}. Its ids do not hold the difference.", place, "", text
        )
    fix = "Make decode.steps undo what encoding does."
    return Problem("warning", "round-trip", f"{message}, which has other ids.", place, fix, text)
