"""The tables in a tokenizer.json."""

import json
from base64 import b64decode
from collections.abc import Iterator
from typing import Any

from tokspec_reference.vocabulary.tables import Vocabulary, numbered


def parse_json(content: bytes) -> Any:
    """Decimals stay as written, because engines differ in how they read them."""
    return json.loads(content, parse_float=str)


def read(content: bytes) -> Vocabulary:
    return tables(parse_json(content))


def tables(document: Any) -> Vocabulary:
    model = document["model"]
    if isinstance(model["vocab"], list):
        vocabulary = numbered([token for token, _ in model["vocab"]])
        vocabulary.scores = [float(score) for _, score in model["vocab"]]
        vocabulary.inexact_scores = [digits_over_power(str(score)) for _, score in model["vocab"]]
    else:
        vocabulary = Vocabulary(model["vocab"])
    if "merges" in model:
        vocabulary.merges = [pair.split(" ") if isinstance(pair, str) else pair for pair in model["merges"]]
    for index, encoded in enumerate(_character_maps(document.get("normalizer"))):
        vocabulary.character_maps[character_map_name(index)] = b64decode(encoded or "")
    return vocabulary


def character_map_name(index: int) -> str:
    return f"normalizer-{index + 1}" if index else "normalizer"


def _character_maps(normalizer: Any) -> Iterator[str]:
    if normalizer and "precompiled_charsmap" in normalizer:
        yield normalizer["precompiled_charsmap"]
    for inner in (normalizer or {}).get("normalizers", ()):
        yield from _character_maps(inner)


def digits_over_power(decimal: str) -> float:
    """Reads 1.25e-3 as float(125) / float(10**5), keeping only the digits that fit 64 bits."""
    mantissa, _, exponent = decimal.lower().lstrip("-").partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits, power = int(whole + fraction), int(exponent or 0) - len(fraction)
    while digits >= 2**64:
        digits, power = digits // 10, power + 1
    value = float(digits)
    while power < -308:
        value, power = value / 1e308, power + 308 if value else 0
    value = value * float(f"1e{power}") if power >= 0 else value / float(f"1e{-power}")
    return -value if decimal.startswith("-") else value
