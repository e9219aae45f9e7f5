"""The tokenizer's part of a GGUF file. The file is mapped, so its weights are never read."""

from collections.abc import Mapping
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import Any

from tokspec_reference.vocabulary.gguf_header import header
from tokspec_reference.vocabulary.sentencepiece_model import KINDS
from tokspec_reference.vocabulary.tables import Vocabulary, numbered


def read(content: bytes) -> Vocabulary:
    return tables(_tokenizer_values(content))


def metadata(path: Path) -> dict[str, Any]:
    with path.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as content:
        return _tokenizer_values(content)


def _tokenizer_values(content: bytes | mmap) -> dict[str, Any]:
    """The values whose keys start with `tokenizer.`, without that and without `ggml.`."""
    return {
        key.removeprefix("tokenizer.").removeprefix("ggml."): _as_text(value)
        for key, value in header(content).items()
        if key.startswith("tokenizer.")
    }


def _as_text(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_as_text, value))
    return value.decode() if isinstance(value, bytes) else value


def tables(values: Mapping[str, Any]) -> Vocabulary:
    tokens = values["tokens"]
    if values["model"] == "bert":
        return numbered(list(map(_word_piece, tokens)))
    vocabulary = numbered(tokens)
    kinds = {number: KINDS[kind] for number, kind in enumerate(values.get("token_type", ())) if kind in KINDS}
    if values["model"] == "gpt2":
        # Added tokens and padding share the list, and merging must not reach them.
        vocabulary.kinds = dict.fromkeys(kinds, "control")
        vocabulary.merges = [merge.split(" ") for merge in values["merges"]]
        return vocabulary
    vocabulary.kinds, vocabulary.scores = kinds, values["scores"]
    if values.get("precompiled_charsmap"):
        vocabulary.character_maps["normalizer"] = bytes(
            byte & 0xFF for byte in values["precompiled_charsmap"]
        )
    return vocabulary


def _word_piece(token: str) -> str:
    """GGUF marks the tokens that start a word, where WordPiece marks those that continue one."""
    if token.startswith("▁"):
        return token[1:]
    return token if token[:1] + token[-1:] in ("[]", "<>") else "##" + token
