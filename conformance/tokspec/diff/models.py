"""Compares two models and their tables, whatever files they came from."""

from array import array
from collections.abc import Iterator, Mapping
from itertools import groupby, islice, pairwise
from typing import Any

from tokspec.automata.reach import BeyondReach
from tokspec.diff.stage import Stage
from tokspec.diff.steps import MAX_CLUES, unequal_fields
from tokspec.diff.tokens import piece_test, whole_characters
from tokspec_reference.byte_display import ALPHABET
from tokspec_reference.models.bpe import BytePairModel
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.vocabulary.tables import PAIR_SEPARATOR


def compare_models(first: Tokenizer, second: Tokenizer) -> Stage:
    one, other = _description(first), _description(second)
    if one == other:
        return Stage("model", True, "the same rules and tables")
    detail = f"they differ in {'kind' if one['kind'] != other['kind'] else unequal_fields(one, other)}"
    if not (_merges_bytes(first) and _merges_bytes(second) and one["ties"] == other["ties"]):
        return Stage("model", False, detail)
    try:
        suspects = list(islice(_suspects(_Merging(first), _Merging(second)), MAX_CLUES))
    except BeyondReach:
        return Stage("model", False, detail)
    if not suspects:
        return Stage("model", True, "written differently, but proved to merge every piece alike")
    return Stage("model", False, detail, [whole_characters(token, one) for token in suspects])


def _description(tokenizer: Tokenizer) -> dict[str, Any]:
    """The model's fields, and those tables that it reads."""
    fields, vocabulary = dict(tokenizer.spec["model"]), tokenizer.vocabulary
    if fields["kind"] == "identity":
        return fields
    fields |= {"tokens": vocabulary.ids, "kinds of token": vocabulary.kinds}
    if fields.get("merge_order") == "list":
        fields["merges"] = vocabulary.merge_ranks
    if fields["kind"] == "unigram" or fields.get("merge_order") == "score":
        inexact = fields.get("scores") == "digits-over-power" and vocabulary.inexact_scores
        # As bytes, because 0.0 and -0.0 merge in different orders.
        fields["scores"] = array("d", inexact or vocabulary.scores or ()).tobytes()
    return fields


def _merges_bytes(tokenizer: Tokenizer) -> bool:
    """Whether it is BPE over all 256 bytes and nothing more, so that no input is unknown."""
    model, vocabulary = tokenizer.spec["model"], tokenizer.vocabulary
    return (
        (model["kind"], model["units"]) == ("bpe", "bytes")
        and not (model["continuation_prefix"] or model["end_of_word"])
        and not (vocabulary.of_kind("user-defined") or vocabulary.of_kind("unused"))
        and all(byte in vocabulary.matchable for byte in ALPHABET)
    )


class _Merging:
    """What a BPE can really do.

    Wherever merging makes a token, its bytes were merged just as they are on their own. So only the tokens
    that merging makes from their own bytes matter, and only the last merge of each. Two models that make
    the same tokens in the same order therefore agree on every piece.
    """

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer, self.ids = tokenizer, tokenizer.vocabulary.ids
        fields, vocabulary = tokenizer.spec["model"], tokenizer.vocabulary
        self._model = BytePairModel(fields, vocabulary)
        self.whole_pieces = vocabulary.matchable if fields["whole_piece_lookup"] else {}
        self._ranks: dict[str, list[int]] = {}
        if fields["merge_order"] == "list":
            for pair, rank in self._model.ranks.items():
                self._ranks.setdefault(pair.replace(PAIR_SEPARATOR, ""), []).append(rank)
        else:
            self._ranks = {token: [rank] for token, rank in self._model.ranks.items()}
        self.tokens = self.ids.keys() | self._ranks.keys()

    def makes(self, token: str) -> bool:
        return len(token) == 1 or (token in self._ranks and self._model.symbols(token) == [token])

    def order(self, tokens: list[str]) -> list[list[str]]:
        """The tokens by when they are made, with those that tie together."""
        spans: Mapping[str, tuple[int, int]] = {t: (min(self._ranks[t]), max(self._ranks[t])) for t in tokens}
        if any(one[1] > other[0] for one, other in pairwise(sorted(spans.values()))):
            raise BeyondReach("the merges of different tokens are interleaved")
        return [list(group) for _, group in groupby(sorted(tokens, key=spans.__getitem__), spans.get)]


def _suspects(first: _Merging, second: _Merging) -> Iterator[str]:
    """Pieces that the two may encode differently. Without any, they agree on every piece of the first."""
    alphabet, merged, can_be_piece = set(ALPHABET), [], None
    for token in sorted(sorted(first.tokens | second.tokens), key=len):
        if not token or not alphabet.issuperset(token):
            continue
        made = first.makes(token), second.makes(token)
        if any(made):
            if not all(made) or first.ids.get(token, -1) != second.ids.get(token, -2):
                yield token
            elif len(token) > 1:
                merged.append(token)
        elif first.whole_pieces.get(token) != second.whole_pieces.get(token):
            can_be_piece = can_be_piece or piece_test(first.tokenizer)
            if can_be_piece(whole_characters(token, first.tokenizer.spec["model"])):
                yield token
    for ones, others in zip(first.order(merged), second.order(merged), strict=False):
        if ones != others:
            for left, right in ((ones[-1], others[0]), (others[-1], ones[0])):
                overlaps = (size for size in range(len(right)) if left.endswith(right[:size]))
                yield from (left + right[size:] for size in overlaps)
