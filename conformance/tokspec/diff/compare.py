"""The verdict on two tokenizers: a proof, a confirmed witness, or neither."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Literal

from tokspec.diff.candidates import candidates
from tokspec.diff.stage import Stage
from tokspec.diff.stages import compare_stages
from tokspec.diff.witness import Witness, by_decoding, by_decoding_alone, by_ids, by_pieces, shrunk
from tokspec_adapters.source import Source

MAX_TEXT = 2_000
"""Longer samples are not tried: a pattern may be quadratic, and a witness should be readable."""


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
    encoding = [stage for stage in doubts if stage.name != "decode"]
    # Different ids matter more than a different decoding, so they are looked for first.
    searches = [(by_ids if compared == "ids" else by_pieces, encoding)] if encoding else []
    searches += [(by_decoding, doubts)] if encoding != doubts else []
    tried: set[str] = set()
    for observe, suspects in searches:
        shows, tried = partial(observe, *sides), set()
        fewest = max(1, min(stage.fewest_characters for stage in suspects))
        if (text := _search(candidates(first, second, suspects), shows, fewest, tried)) is not None:
            return Comparison(compared, stages, shows(text), len(text) <= fewest, len(tried))
    clues = (by_pieces(*sides, clue) for stage in doubts if stage.name == "split" for clue in stage.clues)
    witness = by_decoding_alone(*sides) if encoding != doubts else None
    return Comparison(compared, stages, witness, False, len(tried), next(filter(None, clues), None))


def _search(
    batches: Iterable[Iterable[str]], shows: Callable[[str], object], fewest: int, tried: set[str]
) -> str | None:
    best: str | None = None
    for number, batch in enumerate(batches):
        limit = len(best) if best is not None else MAX_TEXT if number else inf
        for text in batch:
            if text not in tried and len(text) < limit:
                tried.add(text)
                if shows(text):
                    best = text if len(text) <= fewest else shrunk(text, shows)
                    break
        # The first batch holds the clues. The next, the vocabulary, may still hold a shorter witness.
        if best is not None and (number or len(best) <= fewest):
            break
    return best
