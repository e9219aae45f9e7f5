"""Facts about a tokenizer's table of tokens."""

from collections.abc import Iterable

import regex

from tokspec_reference.byte_display import displayed_bytes
from tokspec_reference.tokenizer import Tokenizer

_SPACED_WORD = regex.compile(r" \p{L}[\p{L}\p{M}]*")


def table_size(tokenizer: Tokenizer) -> int | None:
    """None with factors, where an id is a combination and not a row of a table."""
    model, added = tokenizer.spec["model"], {token.id for token in tokenizer.added_tokens}
    if tokenizer.spec.get("factors") is not None:
        return None
    if model["kind"] != "identity":
        return len(tokenizer.vocabulary.tokens.keys() | added)
    rows = 256 if model["units"] == "bytes" else 0x110000
    return rows + sum(number >= rows for number in added)


def token_texts(tokenizer: Tokenizer, ids: Iterable[int]) -> set[str]:
    """What each token stands for, with a real space where it starts a word."""
    spec, table = tokenizer.spec, tokenizer.vocabulary.tokens
    tokens = (table[number] for number in ids if number in table)
    if spec["model"]["units"] == "bytes" or any(s.get("bytes") == "display" for s in spec["decode"]["steps"]):
        return {displayed_bytes(token).decode(errors="replace") for token in tokens}
    if prefix := spec["model"].get("continuation_prefix"):
        return {token.removeprefix(prefix) if token.startswith(prefix) else " " + token for token in tokens}
    return {token.replace("▁", " ") for token in tokens}


def words_stored_twice(texts: set[str]) -> int:
    """How many words occur both with and without a leading space."""
    return sum(text[1:] in texts for text in texts if _SPACED_WORD.fullmatch(text))
