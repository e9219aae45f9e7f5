"""A tokenizer.json of file version 1.0, which both lines of tokenizers read.

Tables and arithmetic that the engine fixes (Unicode versions, the regex dialect, ties, precision, broken
UTF-8) are its reading of the file, so they are left for a run to find.
"""

from collections.abc import Mapping
from typing import Any

import orjson

from tokspec_adapters.writers.patterns import Spelling, as_written
from tokspec_adapters.writers.refusal import CannotHoldError
from tokspec_adapters.writers.tokenizer_json_decoder import decoder
from tokspec_adapters.writers.tokenizer_json_model import model
from tokspec_adapters.writers.tokenizer_json_steps import Component, Steps
from tokspec_reference.added_tokens import AddedToken
from tokspec_reference.tokenizer import Tokenizer


def write(tokenizer: Tokenizer, spell: Spelling = as_written) -> bytes:
    if tokenizer.spec.get("factors"):
        raise CannotHoldError("tokenizers has no factors", {"factors": None})
    steps = Steps(tokenizer, spell)
    normalizer, pre_tokenizer = steps.before_the_model()
    added = sorted(tokenizer.added_tokens, key=lambda token: token.id)
    return orjson.dumps(
        {
            "version": "1.0",
            "truncation": None,
            "padding": None,
            "added_tokens": list(map(_added_token, added)),
            "normalizer": normalizer,
            "pre_tokenizer": pre_tokenizer,
            "post_processor": _template(tokenizer),
            "decoder": decoder(steps),
            "model": model(tokenizer),
        }
    )


def _added_token(token: AddedToken) -> Component:
    flags = ("single_word", "lstrip", "rstrip", "normalized", "special")
    return {"id": token.id, "content": token.text} | {flag: getattr(token, flag) for flag in flags}


def _template(tokenizer: Tokenizer) -> Component | None:
    frame: Mapping[str, list[int]] = tokenizer.spec["frame"]
    if not frame["before"] and not frame["after"]:
        return None
    texts = tokenizer.vocabulary.tokens | {token.id: token.text for token in tokenizer.added_tokens}
    names = {number: texts.get(number, f"<{number}>") for number in (*frame["before"], *frame["after"])}

    def framed(sequence: str, type_id: int) -> list[Any]:
        before, after = (
            [{"SpecialToken": {"id": names[number], "type_id": type_id}} for number in frame[side]]
            for side in ("before", "after")
        )
        return [*before, {"Sequence": {"id": sequence, "type_id": type_id}}, *after]

    return {
        "type": "TemplateProcessing",
        "single": framed("A", 0),
        "pair": framed("A", 0) + framed("B", 1),
        "special_tokens": {name: {"id": name, "ids": [n], "tokens": [name]} for n, name in names.items()},
    }
