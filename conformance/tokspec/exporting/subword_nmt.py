"""`export --to subword-nmt`: a codes file with which subword-nmt cuts words as the spec does."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tokspec.sources.specs import open_source
from tokspec_adapters.importers.subword_nmt_codes import out_of_order
from tokspec_adapters.source import Source
from tokspec_adapters.storage import write_atomically
from tokspec_adapters.writers.subword_nmt_file import check_method, codes
from tokspec_reference.errors import TokspecError, UnsupportedError
from tokspec_reference.split import PatternCut
from tokspec_reference.vocabulary.tables import PAIR_SEPARATOR


def export(
    source: Source, output: Path, *, force: bool, engines: Sequence[str], options: Mapping[str, str]
) -> list[str]:
    """Returns lines to tell the user."""
    if options:
        raise TokspecError(f"subword-nmt has no options, so it has no {next(iter(options))}")
    check_method(source.spec)
    if _cut(source) != _cut(native := open_source("subword-nmt")):
        pattern = native.spec["split"][0]["pattern"]
        raise UnsupportedError(
            f"subword-nmt's pieces are the matches of {pattern}, and the spec's split differs"
        )
    # Of two equal merges a spec goes by the last, and subword-nmt by the first.
    ranks = source.tokenizer.vocabulary.merge_ranks
    merges = [pair.split(PAIR_SEPARATOR) for pair in sorted(ranks, key=ranks.__getitem__)]
    if problem := out_of_order(merges):
        raise UnsupportedError(problem)
    write_atomically(output, codes(source.spec, merges), overwrite=force)
    return [
        f"Wrote {output}: {len(merges):,} merges.",
        "A codes file holds no ids and no special tokens. subword-nmt passes unknown characters on.",
    ]


def _cut(source: Source) -> object:
    step = source.tokenizer.splitter.steps[0]
    return (step.pattern.tree, step.rules) if isinstance(step, PatternCut) else None
