"""The tokenizer's part of a GGUF file. The file is mapped, so its weights are never read."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tokspec_reference.errors import UnsupportedError
from tokspec_reference.vocabulary.sentencepiece_model import KINDS
from tokspec_reference.vocabulary.tables import Vocabulary, numbered


def read(content: bytes) -> Vocabulary:
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "vocabulary.gguf").write_bytes(content)
        return tables(metadata(path))


def metadata(path: Path) -> dict[str, Any]:
    """The values whose keys start with `tokenizer.`, without that and without `ggml.`."""
    try:
        from gguf import GGUFReader
    except ImportError:
        raise UnsupportedError("reading GGUF needs an extra: pip install 'tokspec[gguf]'") from None
    try:
        fields = GGUFReader(path).fields
    except IndexError:
        raise ValueError("it is cut short") from None
    return {
        key.removeprefix("tokenizer.").removeprefix("ggml."): field.contents()
        for key, field in fields.items()
        if key.startswith("tokenizer.")
    }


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
