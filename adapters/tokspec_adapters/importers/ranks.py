"""Ranks as tiktoken runs them: a bare ranks file, which needs a pattern, and Mistral's tekken JSON."""

from typing import Any

from tokspec_adapters.importers.imported import Imported, authority
from tokspec_adapters.importers.patterns import pattern_step
from tokspec_adapters.importers.token_table import token_table
from tokspec_reference.errors import UnsupportedError
from tokspec_reference.spec import Fields

MODEL = {"kind": "bpe", "units": "bytes", "whole_piece_lookup": True}

_MAX_RESERVED = 100_000
_TEKKEN_CONFIG = {
    "pattern",
    "num_vocab_tokens",
    "default_vocab_size",
    "default_num_special_tokens",
    "version",
}
# What Mistral's library calls the first ids when a file lists no special tokens.
_TEKKEN_SPECIAL = [
    *[
        "<unk>",
        "<s>",
        "</s>",
        "[INST]",
        "[/INST]",
        "[AVAILABLE_TOOLS]",
        "[/AVAILABLE_TOOLS]",
        "[TOOL_RESULTS]",
    ],
    *[
        "[/TOOL_RESULTS]",
        "[TOOL_CALLS]",
        "[IMG]",
        "<pad>",
        "[IMG_BREAK]",
        "[IMG_END]",
        "[PREFIX]",
        "[MIDDLE]",
    ],
    *["[SUFFIX]", "[SYSTEM_PROMPT]", "[/SYSTEM_PROMPT]", "[TOOL_CONTENT]"],
]


def with_pattern(pattern: str, dialect: str) -> Fields:
    """tiktoken is the authority only for a pattern in its own dialect."""
    fields = authority("tiktoken", "0.14.0")
    if dialect != "fancy-regex":
        del fields["authority"]
    split = [pattern_step(pattern, dialect) | {"unmatched": "drop"}]
    return fields | {"dialect": dialect, "split": split, "model": MODEL}


def convert_tekken(document: Any) -> Imported:
    config = document["config"]
    if unknown := config.keys() - _TEKKEN_CONFIG:
        raise UnsupportedError(f"config: the setting {', '.join(sorted(unknown))} cannot be imported")
    if (reserved := config["default_num_special_tokens"]) > _MAX_RESERVED:
        raise UnsupportedError(f"config: more than {_MAX_RESERVED:,} special tokens cannot be imported")
    listed = {entry["rank"]: entry["token_str"] for entry in document.get("special_tokens") or ()}
    names = listed or dict(enumerate(_TEKKEN_SPECIAL))
    special = {names.get(number, f"<SPECIAL_{number}>"): number for number in range(reserved)}
    fields = with_pattern(config["pattern"], "fancy-regex")
    fields["special_tokens"] = token_table((text, number, {}) for text, number in special.items())
    if "<s>" in special:
        fields["frame"] = {"before": [special["<s>"]]}
    others = sorted(document.keys() - {"config", "vocab", "special_tokens"})
    return Imported(fields, [f"Left out, as they are not about text: {', '.join(others)}."] * bool(others))
