"""What each engine does whatever its file says. A spec that says otherwise may not survive the export."""

from collections.abc import Iterator

from tokspec_adapters.importers.tokenizer_json.component import RELEASES, Release
from tokspec_adapters.writers.refusal import CannotHoldError, dotted
from tokspec_reference.models.bpe import BytePairModel
from tokspec_reference.spec import step_kind
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.unicode.normalization import normalizer
from tokspec_reference.unicode.tables import property_set

# By engine: the kind of model, its field, the value that the engine has, and that in words.
_LEFTMOST = ("bpe", "ties", "leftmost", "merges the leftmost of equal pairs")
_LONGEST = ("unigram", "ties", "longest", "prefers the longest last token among equal scores")
_MODEL_HABITS = {
    "tiktoken": [_LEFTMOST, ("bpe", "whole_piece_lookup", True, "looks a whole piece up before it merges")],
    "tokenizers": [
        _LEFTMOST,
        _LONGEST,
        ("unigram", "precision", "float64", "sums scores in float64"),
        ("unigram", "fuse_unknown", True, "gives one id for a run of unknowns"),
    ],
    "sentencepiece": [
        _LEFTMOST,
        _LONGEST,
        ("bpe", "whole_piece_lookup", False, "never looks a whole piece up"),
        ("unigram", "precision", "float32", "sums scores in float32"),
        *(
            (kind, "fuse_unknown", True, "gives one id for a run of unknowns")
            for kind in ("bpe", "unigram", "lookup")
        ),
    ],
}
_MAP_LOOKUPS = {"tokenizers": "by-grapheme", "sentencepiece": "longest-prefix"}


def possible_losses(engine: str, tokenizer: Tokenizer) -> Iterator[CannotHoldError]:
    """Each is a real loss only if some text shows it."""
    model = tokenizer.spec.get("model") or {}
    for kind, field, value, habit in _MODEL_HABITS[engine]:
        if model.get("kind") == kind and model[field] != value:
            hints = _never_merged(tokenizer) if field == "whole_piece_lookup" else ()
            yield CannotHoldError(f"{engine} {habit}", {f"model.{field}": value}, hints)
    for path, step in tokenizer.spec.steps():
        if "character_map" in step and step["lookup"] != (lookup := _MAP_LOOKUPS[engine]):
            reason = f"{engine} looks up a character map by {lookup.removeprefix('by-').replace('-', ' ')}"
            yield CannotHoldError(reason, {dotted(*path, "lookup"): lookup})
    if engine == "tokenizers":
        yield from table_losses(tokenizer, RELEASES["1.0"])


def table_losses(tokenizer: Tokenizer, release: Release) -> Iterator[CannotHoldError]:
    """A pattern's classes can be spelled out. The tables of these steps are built into tokenizers."""
    for path, step in tokenizer.spec.steps():
        kind, version = step_kind(step), tokenizer.spec.semantics(step).version
        if (own := {"form": release.forms, "lowercase": release.rust}.get(kind, version)) != version:
            work = step.get("form", "lowercasing")
            reason = f"tokenizers {release.version} has Unicode {own} for {work}, and the spec has {version}"
            yield CannotHoldError(
                reason, {dotted(*path, "unicode.version"): own}, _newer_texts(kind, own, version)
            )


def _never_merged(tokenizer: Tokenizer) -> list[str]:
    model = tokenizer.spec["model"] | {"unknown": "drop"}
    symbols = BytePairModel(model, tokenizer.vocabulary).symbols
    return [token for token in tokenizer.vocabulary.matchable if token and symbols(token) != [token]]


def _newer_texts(kind: str, *versions: str) -> Iterator[str]:
    """Characters that only one version has: alone, decomposed, and before a mark that they may sort after."""
    older, newer = sorted(versions, key=float)
    decompose = normalizer("NFKD", newer)
    added = property_set("Cn", older) - property_set("Cn", newer)
    if kind == "lowercase":
        yield from map(chr, added & property_set("Lu", newer))
        return
    yield from (f"{chr(mark)}\u0323" for mark in added & property_set("M", newer))
    for character in map(chr, added):
        if decompose(character) != character:
            yield from (character, decompose(character))
