"""Turns an order of tokens (ranks or scores) into a list of pairs, and back.

Both ways rest on one fact: while no merge crosses its edges, a stretch of text merges as it would alone.
So the only two neighbours that ever spell a token are the two that the token's own text ends up as.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from tokspec_adapters.writers.refusal import CannotHoldError
from tokspec_reference.models.bpe import BytePairModel
from tokspec_reference.vocabulary.tables import Vocabulary


def merge_list(model: Mapping[str, Any], vocabulary: Vocabulary) -> Sequence[Sequence[str]]:
    """Pairs that merge as the model does: every way to join each token, in the order of the tokens."""
    if model["merge_order"] == "list":
        return vocabulary.merges or []
    ranks, prefix = BytePairModel(model, vocabulary).ranks, model["continuation_prefix"]
    if not prefix and not model["end_of_word"]:
        _require_alphabet(ranks)
    # Among equal scores the leftmost pair wins, so a run of one character grows from its left end.
    tokens = sorted(sorted(ranks, key=len, reverse=True), key=ranks.__getitem__)
    if model["merge_order"] == "score":
        _refuse_ties(tokens, ranks)
    return [
        (left, right)
        for token in tokens
        for cut in range(1, len(token))
        if (left := token[:cut]) in ranks and (right := prefix + token[cut:]) in ranks
    ]


def merged_tokens(vocabulary: Vocabulary) -> list[str]:
    """For a merge list: the tokens that it makes, in an order that merges as the list does."""
    tokens = [token for token, _ in groupby(map("".join, vocabulary.merges or ()))]
    if len(set(tokens)) < len(tokens):
        raise CannotHoldError(
            "the merge list makes one token at two places, so tokens have no one order",
            {"model.merge_order": "rank"},
        )
    return tokens


def unlisted_joins(model: Mapping[str, Any], vocabulary: Vocabulary) -> list[str]:
    """Tokens whose halves the merge list leaves apart, and which an order of tokens would join."""
    symbols = BytePairModel({**model, "unknown": "drop", "byte_fallback": False}, vocabulary).symbols
    return [
        token
        for token in vocabulary.matchable
        if len(token) > 1 and len(halves := symbols(token)) == 2 and "".join(halves) == token
    ]


def _require_alphabet(ranks: Mapping[str, int]) -> None:
    missing = set("".join(ranks)).difference(ranks)
    for token in ranks if missing else ():
        for cut in range(1, len(token)):
            halves = {token[:cut], token[cut:]}
            if halves & missing and all(half in ranks or half in missing for half in halves):
                raise CannotHoldError(
                    f"a merge list joins only tokens, and a part of {token!r} is not one", hints=[token]
                )


def _refuse_ties(tokens: list[str], ranks: Mapping[str, int]) -> None:
    for _, group in groupby((token for token in tokens if len(token) > 1), ranks.__getitem__):
        tied = list(group)
        if len(tied) > 1 and len(set("".join(tied))) > 1:
            raise CannotHoldError(
                f"a merge list has no ties, and {tied[0]!r} and {tied[1]!r} score the same",
                {"model.merge_order": "rank"},
                [tied[0] + tied[1]],
            )
