"""The engine decodes by other rules."""

from collections.abc import Iterator

from tokspec.diagnosis.hypotheses.clues import Clues, differs, other_values
from tokspec.diagnosis.variant import Hypothesis
from tokspec_reference.spec import Fields, step_kind

_CLEAN_UP = {f" {ending}": ending for ending in (".", "?", "!", ",")}
_CLEAN_UP |= {" ' ": "'"} | {f" {ending}": ending for ending in ("n't", "'m", "'s", "'ve", "'re")}
_EXTRA_STEPS: dict[str, Fields] = {
    "removes spaces before punctuation and contractions": {"substitute": _CLEAN_UP},
    "drops one leading space": {"replace": r"\A "},
    "strips white space from both ends": {"replace": r"\A\s+|(?<!\s)\s+\z"},
    "drops a leading byte order mark": {"replace": r"\A\x{FEFF}"},
}


def propose(clues: Clues) -> Iterator[Hypothesis]:
    if not clues.of("decode"):
        return
    fields = clues.spec["decode"]
    steps = fields["steps"]
    for field, cause in (("invalid_utf8", "decode-invalid"), ("added_tokens", "decode-steps")):
        for value in other_values("decode", field, fields[field]):
            yield Hypothesis(
                cause, differs(f"decode.{field}", value, fields[field]), {f"decode.{field}": value}
            )
    for field, what in (("control_as", "control tokens"), ("unknown_as", "the unknown token")):
        if field in fields:
            summary = f"decodes {what} as written in the vocabulary, the spec says {fields[field]!r}"
            yield Hypothesis("decode-steps", summary, {f"decode.{field}": None})
    for index, step in enumerate(steps):
        earlier, later, kind = steps[:index], steps[index + 1 :], step_kind(step)
        yield Hypothesis(
            "decode-steps", f"leaves out decode.steps.{index} ({kind})", {"decode.steps": earlier + later}
        )
        if kind == "strip_start":
            summary = differs(f"decode.steps.{index}.repeat", not step["repeat"], step["repeat"])
            changed = step | {"repeat": not step["repeat"]}
            yield Hypothesis("decode-steps", summary, {"decode.steps": [*earlier, changed, *later]})
    for summary, step in _EXTRA_STEPS.items():
        yield Hypothesis(
            "decode-steps", f"{summary} as it decodes", {"decode.steps": [*steps, {"join": ""}, step]}
        )
    if special := [token.text for token in clues.current.tokenizer.added_tokens if token.special]:
        skipping = [{"substitute": dict.fromkeys(special, "")}, {"drop": "empty"}, *steps]
        yield Hypothesis(
            "decode-steps", "leaves special tokens out as it decodes", {"decode.steps": skipping}
        )
