"""Which cases a change can touch at all. Skipping the rest is what makes an experiment quick."""

from collections.abc import Callable, Sequence
from typing import Any

from tokspec.diagnosis.class_difference import moved_characters
from tokspec.diagnosis.variant import Hypothesis, Variant
from tokspec_adapters.protocol import Op
from tokspec_reference.spec import step_kind

_TOKEN_STAGES = {"special_tokens", "added_tokens"}
_MAX_LISTED = 200_000


class Reach:
    def __init__(self, before: Variant, hypothesis: Hypothesis, after: Variant) -> None:
        self._stages = {key.partition(".")[0] for key in hypothesis.changes}
        self._is_everything = bool(
            hypothesis.instead or hypothesis.always_frames or hypothesis.matches_controls
        )
        self._decodes_alike = after.spec["decode"] == before.spec["decode"] and not after.tokenizer.rewrites
        self._touches: Callable[[str], bool] | None = None
        if self._is_everything:
            return
        if self._stages <= _TOKEN_STAGES:
            self._touches = lambda text: (
                before.tokenizer.holds_token(text) or after.tokenizer.holds_token(text)
            )
        elif (
            _only_classes_change(before, hypothesis)
            and 0 < len(moved := moved_characters(before, after)) < _MAX_LISTED
        ):
            members = set(map(chr, moved))
            self._touches = lambda text: not members.isdisjoint(text)

    def indexes(self, op: Op, mode: str, inputs: list[Any]) -> Sequence[int]:
        everything = range(len(inputs))
        if self._is_everything:
            return everything
        if op in ("decode", "stream"):
            unmoved = self._stages <= {"split", "frame"} or (
                self._stages == {"unicode"} and self._decodes_alike
            )
            return () if unmoved else everything
        if self._stages == {"decode"} or (self._stages == {"frame"} and mode != "framed"):
            return ()
        if op == "split" and self._stages <= {"model", *_TOKEN_STAGES}:
            return ()
        return [n for n in everything if self._touches(inputs[n])] if self._touches else everything


def _only_classes_change(before: Variant, hypothesis: Hypothesis) -> bool:
    """True if Unicode's tables and the changed fields matter only through the split patterns' classes."""
    spec = before.spec
    if spec["normalize"] or "factors" in spec.fields or any(step_kind(s) != "pattern" for s in spec["split"]):
        return False
    if any(token.single_word for token in before.tokenizer.added_tokens):
        return False
    return all("unicode." in key or key.endswith(".pattern") for key in hypothesis.changes)
