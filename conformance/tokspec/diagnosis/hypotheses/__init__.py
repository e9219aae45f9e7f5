"""What an engine might be doing differently, each as a change to the spec."""

from collections.abc import Iterator, Sequence
from itertools import chain

from tokspec.diagnosis.evidence import Witness
from tokspec.diagnosis.hypotheses import (
    characters,
    decoding,
    files,
    model,
    normalization,
    patterns,
    semantics,
    tokens,
)
from tokspec.diagnosis.hypotheses.clues import Clues
from tokspec.diagnosis.variant import Hypothesis

__all__ = ["Clues", "tiers"]


def tiers(clues: Clues) -> Iterator[tuple[Iterator[Hypothesis], Sequence[Witness]]]:
    """Hypotheses, with the texts of which each must reproduce one. Broader ones come only if the rest fail."""
    # An engine that was handed the pattern can only have misread it; a port may also have mistyped it.
    readings = [semantics.propose(clues), patterns.fields(clues)]
    readings = readings if clues.session.loading else readings[::-1]
    others = (module.propose(clues) for module in (tokens, normalization, model, decoding))
    yield chain(*readings, *others, patterns.joined(clues)), clues.shrunk
    # There are hundreds of edits, and a pattern compiles many times faster for ASCII alone.
    cuts = clues.of("encode", "split")
    if plain := [witness for witness in cuts if witness.item.isascii()]:
        yield patterns.rewritten(clues), plain
    elif cuts:
        yield patterns.rewritten(clues, only_properties=True), cuts
    yield characters.propose(clues), clues.shrunk
    yield files.propose(clues), clues.shrunk
