"""A spec's model and vocabulary as the model of a tokenizer.json."""

from collections.abc import Mapping
from typing import Any

from tokspec_adapters.writers.merges import merge_list
from tokspec_adapters.writers.refusal import CannotHoldError
from tokspec_adapters.writers.tokenizer_json_steps import Component
from tokspec_reference.byte_display import ALPHABET, display_text
from tokspec_reference.errors import UnsupportedError
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.unicode.charset import EVERYTHING

Fields = Mapping[str, Any]

_ABSENT = "<no unknown token>"
"""tokenizers fails on unknown input when its unknown token is not in the vocabulary."""


def model(tokenizer: Tokenizer) -> Component:
    fields = tokenizer.spec.get("model")
    if fields is None:
        return {"type": "WordLevel", "vocab": {"[UNK]": 0}, "unk_token": "[UNK]"}
    if fields["kind"] == "unigram":
        return _unigram(fields, tokenizer)
    if fields["kind"] != "identity":
        _refuse_token_kinds(fields, tokenizer)
    ids = _ids(fields, tokenizer)
    if fields["kind"] in ("bpe", "identity") or fields.get("each") == "unit":
        return _bpe(fields, tokenizer, ids)
    if fields["unknown"] == "drop" or fields.get("byte_fallback") or fields.get("each") == "word":
        raise CannotHoldError(
            "outside BPE, tokenizers gives one unknown token for a whole piece",
            {"model": {"kind": "lookup", "units": fields["units"], "unknown": 0}},
        )
    shared = {"vocab": ids, "unk_token": _unknown_token(fields, ids)}
    if fields["kind"] == "lookup":
        return {"type": "WordLevel"} | shared
    return {
        "type": "WordPiece",
        "continuing_subword_prefix": fields["continuation_prefix"],
        "max_input_chars_per_word": fields["max_characters"],
    } | shared


def _refuse_token_kinds(fields: Fields, tokenizer: Tokenizer) -> None:
    added = {token.text for token in tokenizer.added_tokens if not token.special}
    for kind in ("user-defined", "unused"):
        if fields["kind"] != "wordpiece" and set(tokenizer.vocabulary.of_kind(kind)) - added:
            raise UnsupportedError(f"tokenizers' models have no {kind} tokens")


def _ids(fields: Fields, tokenizer: Tokenizer) -> dict[str, int]:
    """The model's tokens. tokenizers numbers an added token by them, or else gives it the next free id."""
    ids = tokenizer.vocabulary.ids
    if fields["kind"] == "identity":
        over_bytes = fields["units"] == "bytes"
        ids = dict(zip(ALPHABET, range(256), strict=True)) if over_bytes else {chr(n): n for n in EVERYTHING}
    outside = {token.text: token.id for token in tokenizer.added_tokens if token.text not in ids}
    for token in tokenizer.added_tokens:
        if ids.get(token.text, token.id) != token.id:
            raise UnsupportedError(f"tokenizers cannot give {token.text!r} two ids")
    if sorted(outside.values()) == list(range(len(ids), len(ids) + len(outside))):
        return ids
    if not set(ids.values()).isdisjoint(outside.values()):
        raise UnsupportedError("tokenizers cannot give an added token the id of another token")
    if fields.get("whole_piece_lookup") or fields["kind"] == "wordpiece" or fields.get("each") == "piece":
        for token in tokenizer.added_tokens:
            if token.special and token.text in outside and _is_one_piece(token.text, fields, tokenizer):
                raise CannotHoldError(
                    f"tokenizers can give {token.text!r} its id only as an ordinary token",
                    {"special_tokens": {}, "added_tokens": {token.text: token.id}},
                )
    return ids | outside


def _is_one_piece(text: str, fields: Fields, tokenizer: Tokenizer) -> bool:
    return tokenizer.split(text) == [text] and (fields["units"] != "bytes" or display_text(text) == text)


def _unknown_token(fields: Fields, ids: Mapping[str, int]) -> str | None:
    unknown = fields.get("unknown", "drop")
    if isinstance(unknown, int):
        for token in (token for token, number in ids.items() if number == unknown):
            return token
        raise UnsupportedError(f"tokenizers needs a token for the unknown id {unknown}")
    has_marks = fields.get("continuation_prefix") or fields.get("end_of_word")
    is_covered = fields["kind"] == "bpe" and fields["units"] == "bytes" and not has_marks
    return None if unknown == "drop" or (is_covered and all(map(ids.__contains__, ALPHABET))) else _ABSENT


def _bpe(fields: Fields, tokenizer: Tokenizer, ids: dict[str, int]) -> Component:
    if fields.get("end_of_word_alone") and fields["end_of_word"]:
        raise CannotHoldError(
            "tokenizers' end-of-word mark is never a unit of its own", {"model.end_of_word_alone": False}
        )
    merges = merge_list(fields, tokenizer.vocabulary) if fields["kind"] == "bpe" else []
    return {
        "type": "BPE",
        "dropout": None,
        "unk_token": _unknown_token(fields, ids),
        "continuing_subword_prefix": fields.get("continuation_prefix") or None,
        "end_of_word_suffix": fields.get("end_of_word") or None,
        "fuse_unk": fields.get("fuse_unknown", False),
        "byte_fallback": fields.get("byte_fallback", False),
        "ignore_merges": fields.get("whole_piece_lookup", False),
        "vocab": ids,
        # Releases before 0.20 read only the first form, which cannot hold a space.
        "merges": merges if " " in "".join(ids) else list(map(" ".join, merges)),
    }


def _unigram(fields: Fields, tokenizer: Tokenizer) -> Component:
    vocabulary = tokenizer.vocabulary
    if fields["unknown"] == "drop":
        raise CannotHoldError("tokenizers' Unigram cannot drop unknown input", {"model.unknown": 0})
    if vocabulary.of_kind("unused"):
        raise UnsupportedError("tokenizers' models have no unused tokens")
    scores = dict(enumerate(vocabulary.scores or ()))
    for token in vocabulary.of_kind("user-defined"):
        scores[vocabulary.ids[token]] = 0.1 * (len(token.encode()) - 1)
    tokens = vocabulary.shadowed | {number: token for token, number in _ids(fields, tokenizer).items()}
    if tokens.keys() != scores.keys():
        raise UnsupportedError("tokenizers' Unigram needs ids without gaps")
    return {
        "type": "Unigram",
        "unk_id": None if fields["unknown"] == "error" else fields["unknown"],
        "vocab": [(tokens[number], score) for number, score in scores.items()],
        "byte_fallback": fields["byte_fallback"],
    }
