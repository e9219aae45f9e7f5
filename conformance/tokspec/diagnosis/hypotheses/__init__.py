"""What an engine might be doing differently, each as a change to the spec."""

from collections.abc import Iterator
from itertools import chain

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


def tiers(clues: Clues) -> Iterator[Iterator[Hypothesis]]:
    """Changes to one field come before broader ones, which are tried only if all of those fail."""
    # An engine that was handed the pattern can only have misread it; a port may also have mistyped it.
    readings = [semantics.propose(clues), patterns.fields(clues)]
    readings = readings if clues.session.loading else readings[::-1]
    others = (module.propose(clues) for module in (tokens, normalization, model, decoding))
    yield chain(*readings, *others, patterns.rewritten(clues))
    yield characters.propose(clues)
    yield files.propose(clues)
