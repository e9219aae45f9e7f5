"""The reference with some fields changed: the instrument of every experiment."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from tokspec.cases.model import reference_answer
from tokspec.sources.specs import source_of
from tokspec_adapters.protocol import Op
from tokspec_reference.errors import TextError
from tokspec_reference.spec import Spec
from tokspec_reference.tokenizer import Tokenizer, build_tokenizer

ASSUMPTIONS = ("plain_finds_special", "always_frames", "matches_controls")
"""The habits of an engine that no field of a spec describes."""


@dataclass(frozen=True)
class Hypothesis:
    cause: str
    summary: str
    """What the engine does, as in "reads Unicode 17.0, the spec says 16.0"."""
    changes: dict[str, Any] = field(default_factory=dict)
    plain_finds_special: bool = False
    always_frames: bool = False
    matches_controls: bool = False
    """The model may find the vocabulary's control and unknown tokens in text."""
    is_guess: bool = False
    """It is one of many that are fitted to the divergences, so it has to explain all of their kind."""
    complete: Callable[[], "Hypothesis"] | None = None
    """Makes it precise, at a cost worth paying only once it has held."""
    instead: Spec | None = None
    """A whole other spec, in place of changes."""


@dataclass(eq=False)
class Variant:
    tokenizer: Tokenizer
    plain_finds_special: bool = False
    always_frames: bool = False

    @property
    def spec(self) -> Spec:
        return self.tokenizer.spec

    @cached_property
    def _frame(self) -> tuple[list[int], list[int]]:
        return self.spec["frame"]["before"], self.spec["frame"]["after"]

    def answer(self, op: Op, mode: str, item: Any) -> Any:
        """None where the changed spec gives no answer."""
        try:
            if op != "encode" or mode == "framed":
                return reference_answer(self.tokenizer, op, mode, item)
            ids = self.tokenizer.encode(item, "special" if self.plain_finds_special else mode)
            return [*self._frame[0], *ids, *self._frame[1]] if self.always_frames else ids
        except TextError:
            return None

    def answers(self, op: Op, mode: str, items: list[Any]) -> list[Any]:
        return [self.answer(op, mode, item) for item in items]

    def assuming(self, hypothesis: Hypothesis) -> "Variant":
        if hypothesis.instead:
            return Variant(source_of(hypothesis.instead, offline=True).tokenizer)
        tokenizer = self.tokenizer
        if hypothesis.matches_controls:
            vocabulary = replace(tokenizer.vocabulary)
            vocabulary.matchable = {
                t: n for t, n in vocabulary.ids.items() if vocabulary.kinds.get(n) != "byte"
            }
            tokenizer = build_tokenizer(self.spec, vocabulary)
        if hypothesis.changes:
            tokenizer = build_tokenizer(
                self.spec.changed(hypothesis.changes, trusted=True), tokenizer.vocabulary
            )
            if self.tokenizer.has_model and tokenizer.spec["model"] == self.spec["model"]:
                # The same model can share its tables and its cache, which makes most experiments cheap.
                tokenizer.encode_piece = self.tokenizer.encode_piece
        finds_special = self.plain_finds_special or hypothesis.plain_finds_special
        return Variant(tokenizer, finds_special, self.always_frames or hypothesis.always_frames)
