"""A suite as JSON Lines, in ASCII so that no line reader can break a text."""

import json
from collections.abc import Iterator
from typing import Any

from tokspec.cases.model import ANY_MODE, Suite
from tokspec.cases.suite import has_cuts
from tokspec_reference.tokenizer import Tokenizer


def encoding_lines(suite: Suite, tokenizer: Tokenizer) -> Iterator[str]:
    op, splits = "encode" if tokenizer.has_model else "split", has_cuts(tokenizer.spec)
    for group in (group for group in suite.groups if group.op == op):
        for index, (text, expected) in enumerate(zip(group.inputs, group.expected, strict=True)):
            case = {"id": group.case_id(index), "text": text, "mode": group.mode.replace(ANY_MODE, "plain")}
            case["ids" if op == "encode" else "pieces"] = expected
            # Where a special or added token is found, the pieces depend on the mode.
            if op == "encode" and splits and not tokenizer.holds_token(text):
                case["pieces"] = tokenizer.split(text)
            yield _line(case)


def decoding_lines(suite: Suite) -> Iterator[str]:
    for group in (group for group in suite.groups if group.op == "decode"):
        for index, (ids, text) in enumerate(zip(group.inputs, group.expected, strict=True)):
            yield _line({"id": group.case_id(index), "ids": ids, "text": text})


def _line(case: dict[str, Any]) -> str:
    return json.dumps(case, separators=(",", ":")) + "\n"
