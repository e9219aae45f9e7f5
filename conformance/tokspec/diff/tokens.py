"""The text that a token stands for, and whether a split lets that text into a piece."""

from collections.abc import Callable, Mapping
from typing import Any

from tokspec.automata.outcomes import Outcomes
from tokspec.diff.steps import meanings
from tokspec_reference.byte_display import displayed_bytes
from tokspec_reference.tokenizer import Tokenizer

_CONTINUATIONS = bytes(range(0x80, 0xC0))


def whole_characters(token: str, model: Mapping[str, Any]) -> str:
    """The token's text without the model's marks, or the parts of characters at its edges."""
    bare = token.removeprefix(model.get("continuation_prefix", "")).removesuffix(model.get("end_of_word", ""))
    if model["units"] == "characters":
        return bare
    data = displayed_bytes(bare).lstrip(_CONTINUATIONS)
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        return data[: error.start].decode()


def token_texts(tokenizer: Tokenizer) -> list[str]:
    """For each token, a text that is likely to give it."""
    if not tokenizer.has_model:
        return []
    model = tokenizer.spec["model"]
    texts = [whole_characters(token, model) for token in tokenizer.vocabulary.matchable]
    return texts if model["units"] == "bytes" else [text.replace("▁", " ") for text in texts]


def piece_test(tokenizer: Tokenizer) -> Callable[[str], bool]:
    """False only for a text that no piece can hold. It goes by the patterns that end the split."""
    cuts = meanings(tokenizer, tokenizer.spec["split"])[-1]
    return Outcomes(cuts).fits_in_a_piece if cuts and isinstance(cuts, list) else lambda text: True
