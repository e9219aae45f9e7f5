"""The verdict on two tokenizers: a proof, a confirmed witness, or neither."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tokspec.diff.candidates import candidates
from tokspec.diff.stage import Stage
from tokspec.diff.stages import compare_stages
from tokspec.diff.witness import Observer, Witness, by_pieces, shrunk
from tokspec_adapters.source import Source

MAX_TEXT = 2_000
"""Longer texts are not tried: a pattern may be quadratic, and a witness should be readable."""


@dataclass(frozen=True)
class Comparison:
    compared: Literal["pieces", "ids"]
    stages: Sequence[Stage]
    witness: Witness | None = None
    is_shortest: bool = False
    """Proved. Otherwise the witness is only one from which no character can be removed."""
    texts_tried: int = 0
    split_witness: Witness | None = None
    """A text that is split differently, when none was found whose ids differ."""

    @property
    def verdict(self) -> Literal["same", "differ", "undecided"]:
        if self.witness:
            return "differ"
        return "same" if all(stage.is_same for stage in self.stages) else "undecided"


def compare(first: Source, second: Source) -> Comparison:
    sides = first.tokenizer, second.tokenizer
    compared: Literal["pieces", "ids"] = "ids" if all(side.has_model for side in sides) else "pieces"
    stages = compare_stages(*sides)
    doubts = [stage for stage in stages if not stage.is_same]
    if not doubts:
        return Comparison(compared, stages)
    observer, fewest = Observer(*sides, stages), min(stage.fewest_characters for stage in doubts)
    tried: set[str] = set()
    best: str | None = None
    for number, batch in enumerate(candidates(first, second, stages)):
        for text in batch:
            if text not in tried and len(text) < (MAX_TEXT if best is None else len(best)):
                tried.add(text)
                if observer.witness(text):
                    best = shrunk(text, observer.witness)
                    break
        # After a clue, the vocabulary may still hold a shorter witness.
        if best is not None and (number or len(best) <= max(fewest, 1)):
            break
    if best is not None:
        return Comparison(compared, stages, observer.witness(best), len(best) <= max(fewest, 1), len(tried))
    clues = (by_pieces(*sides, clue) for stage in doubts if stage.name == "split" for clue in stage.clues)
    split_witness = next(filter(None, clues), None)
    return Comparison(compared, stages, observer.witness_without_text(), False, len(tried), split_witness)
