"""tiktoken's ranks file, and the settings that go beside it.

tiktoken always drops unmatched text, looks a whole piece up first and breaks ties leftmost. Those are its
reading of the same pattern and tokens, so they are left for a run to find.
"""

from base64 import b64encode
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

from tokspec_adapters.writers.merges import merged_tokens, unlisted_joins
from tokspec_adapters.writers.refusal import CannotHoldError, as_plain_bpe
from tokspec_reference.added_tokens import added_tokens
from tokspec_reference.byte_display import ALPHABET, displayed_bytes
from tokspec_reference.models.bpe import BytePairModel
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.spec import Spec
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.vocabulary.tables import Vocabulary

WHOLE_TEXT = r"[\s\S]+"
_BYTES_OF_UTF8 = [*range(0xC0), *range(0xC2, 0xF5)]


def settings_path(ranks: Path) -> Path:
    return ranks.with_name(f"{ranks.name}.json")


def settings(spec: Spec) -> dict[str, Any]:
    """The pattern as written, and the special tokens. Those in `always_allowed` match in every mode."""
    model, steps, tokens = spec.get("model"), spec["split"], added_tokens(spec)
    if model and (model["units"] != "bytes" or model["kind"] not in ("bpe", "identity")):
        raise CannotHoldError("tiktoken has only BPE over bytes", as_plain_bpe(spec, "bytes"))
    if model and (model.get("continuation_prefix") or model.get("end_of_word")):
        raise CannotHoldError(
            "tiktoken marks neither the end of a word nor its continuation",
            {"model.continuation_prefix": "", "model.end_of_word": ""},
        )
    if spec["normalize"]:
        raise CannotHoldError("tiktoken has no normalization", {"normalize": []})
    if spec.get("factors"):
        raise CannotHoldError("tiktoken has no factors", {"factors": None})
    if len(steps) > 1 or (steps and (steps[0].get("matches") != "keep" or "join" in steps[0]["unmatched"])):
        patterns = [step | {"matches": "keep", "unmatched": "keep"} for step in steps if "pattern" in step]
        one_pattern = patterns[-1:]
        raise CannotHoldError("tiktoken splits by keeping the matches of one pattern", {"split": one_pattern})
    if any(token.lstrip or token.rstrip or token.single_word for token in tokens):
        bare = {
            field: {token.text: token.id for token in tokens if token.special == special}
            for field, special in (("special_tokens", True), ("added_tokens", False))
        }
        raise CannotHoldError("tiktoken's special tokens take no notice of their neighbours", bare)
    return {
        "pattern": build_pattern(steps[0]) if steps else WHOLE_TEXT,
        "special_tokens": {token.text: token.id for token in tokens},
        "always_allowed": [token.text for token in tokens if not token.special],
    }


def write(tokenizer: Tokenizer) -> bytes:
    model = tokenizer.spec.get("model") or {"kind": "identity"}
    ranks = (
        _ranks(model, tokenizer) if model["kind"] == "bpe" else dict(zip(ALPHABET, range(256), strict=True))
    )
    ordered = sorted(ranks, key=ranks.__getitem__)
    return b"".join(b"%s %d\n" % (b64encode(displayed_bytes(token)), ranks[token]) for token in ordered)


def _ranks(model: Mapping[str, Any], tokenizer: Tokenizer) -> dict[str, int]:
    vocabulary, alphabet = tokenizer.vocabulary, set(ALPHABET)
    ranks = {token: n for token, n in vocabulary.matchable.items() if token and alphabet.issuperset(token)}
    if missing := [byte for byte in _BYTES_OF_UTF8 if ALPHABET[byte] not in ranks]:
        raise CannotHoldError(
            f"tiktoken needs a token for every byte, and 0x{missing[0]:02X} has none",
            {"model.unknown": "error"},
            [_text_with(byte) for byte in missing],
        )
    _require_ids_in_merge_order(model, vocabulary)
    if not model["whole_piece_lookup"]:
        # An added token that merging never makes belongs with the special tokens alone.
        symbols = BytePairModel(model, vocabulary).symbols
        for token in (vocabulary.tokens.get(added.id, "") for added in tokenizer.added_tokens):
            if token in ranks and symbols(token) != [token]:
                del ranks[token]
    if model["merge_order"] == "list" and (
        joins := [t for t in unlisted_joins(model, vocabulary) if t in ranks]
    ):
        raise CannotHoldError(
            f"tiktoken would join the halves of {joins[0]!r}, which no merge does",
            {"model.merge_order": "rank"},
            joins,
        )
    return ranks


def _text_with(byte: int) -> str:
    """A character whose UTF-8 holds the byte."""
    starts = map(chr, [*range(0x800), *range(0x800, 0xD800, 0x800), *range(0xE000, 0x110000, 0x1000)])
    return next(character for character in starts if byte in character.encode())


def _require_ids_in_merge_order(model: Mapping[str, Any], vocabulary: Vocabulary) -> None:
    if model["merge_order"] == "rank":
        return
    if model["merge_order"] == "list":
        order = {token: place for place, token in enumerate(merged_tokens(vocabulary))}
    else:
        order = {t: place for t, place in BytePairModel(model, vocabulary).ranks.items() if len(t) > 1}
    for first, second in pairwise(sorted(order.keys() & vocabulary.ids, key=vocabulary.ids.__getitem__)):
        if order[first] >= order[second]:
            raise CannotHoldError(
                f"tiktoken merges in the order of ids, but {first!r} does not merge before {second!r}",
                {"model.merge_order": "rank"},
                [first + second, second + first],
            )
