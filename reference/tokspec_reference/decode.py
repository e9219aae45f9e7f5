"""Ids back to text: each id is spelled as a token, the steps work on that list, and the result is joined."""

import codecs
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from typing import Any

from tokspec_reference.byte_display import ALPHABET, display_text, displayed_bytes
from tokspec_reference.errors import TextError
from tokspec_reference.rewrite import build_rewrite
from tokspec_reference.spec import Spec, step_kind
from tokspec_reference.vocabulary.tables import Vocabulary

TokenStep = Callable[[list[str]], list[str]]

BYTE_TOKEN = re.compile("<0x[0-9A-Fa-f]{2}>")
_CHOSEN = {
    "all": slice(None),
    "first": slice(1),
    "last": slice(-1, None),
    "not-first": slice(1, None),
    "not-last": slice(-1),
}

codecs.register_error("tokspec-each-byte", lambda error: ("\ufffd", getattr(error, "start") + 1))  # noqa: B009


class _Final(str):
    """A spelling that is text already, so steps do not rewrite it."""


def bytes_to_text(data: bytes, policy: str) -> str:
    handler = {"replace": "replace", "ignore": "ignore", "replace-each-byte": "tokspec-each-byte"}
    try:
        return data.decode(errors=handler.get(policy, "strict"))
    except UnicodeDecodeError as error:
        if policy == "replace-whole-run":
            return "\ufffd" * len(data)
        raise TextError(
            f"the ids are not UTF-8 at byte {error.start}, and decode.invalid_utf8 is error"
        ) from None


class Decoder:
    def __init__(self, spec: Spec, vocabulary: Vocabulary, added: Mapping[int, str]) -> None:
        fields, model = spec["decode"], spec["model"]
        self._policy = fields["invalid_utf8"]
        self._ids_are_code_points = model["kind"] == "identity" and model["units"] == "characters"
        if fields["added_tokens"] == "literal" and {"bytes": "display"} in fields["steps"]:
            added = {number: display_text(text) for number, text in added.items()}
        is_bytes = model["kind"] == "identity" and model["units"] == "bytes"
        self.spellings = (dict(enumerate(ALPHABET)) if is_bytes else vocabulary.tokens) | dict(added)
        if "control_as" in fields:
            controls = (number for number, kind in vocabulary.kinds.items() if kind == "control")
            self.spellings |= dict.fromkeys(controls, fields["control_as"])
        if "unknown_as" in fields and isinstance(model.get("unknown"), int):
            self.spellings[model["unknown"]] = _Final(fields["unknown_as"])
        self.steps = [self._build(step, spec, vocabulary) for step in fields["steps"]]

    def decode(self, ids: Iterable[int]) -> str:
        tokens = [
            self.spellings[number] if number in self.spellings else self.code_point(number) for number in ids
        ]
        for step in self.steps:
            tokens = step(tokens)
        return "".join(tokens)

    def code_point(self, number: int) -> str:
        if self._ids_are_code_points and (0 <= number < 0xD800 or 0xDFFF < number <= 0x10FFFF):
            return chr(number)
        raise TextError(f"no token has the id {number}")

    def _build(self, step: Mapping[str, Any], spec: Spec, vocabulary: Vocabulary) -> TokenStep:
        policy = step.get("invalid_utf8", self._policy)
        match step_kind(step), step[step_kind(step)]:
            case "bytes", "display":
                return lambda tokens: [bytes_to_text(b"".join(map(displayed_bytes, tokens)), policy)]
            case "bytes", "fallback":
                return lambda tokens: _read_byte_tokens(tokens, policy)
            case "join", separator:
                return lambda tokens: [separator.join(tokens)]
            case "continuation", prefix:
                return lambda tokens: tokens[:1] + [_continued(token, prefix) for token in tokens[1:]]
            case "strip_start", prefix:
                return lambda tokens: _strip_start(tokens, prefix, step["repeat"])
            case "drop", "empty":
                return lambda tokens: list(filter(None, tokens))
            case "drop", "repeated":
                return lambda tokens: [token for token, _ in groupby(tokens)]
        rewrite = build_rewrite(step, spec.semantics(step), vocabulary).apply
        chosen = _CHOSEN[step.get("tokens", "all")]

        def rewrite_chosen(tokens: list[str]) -> list[str]:
            tokens[chosen] = [token if type(token) is _Final else rewrite(token) for token in tokens[chosen]]
            return tokens

        return rewrite_chosen


def _read_byte_tokens(tokens: list[str], policy: str) -> list[str]:
    result: list[str] = []
    for are_bytes, run in groupby(tokens, lambda token: bool(BYTE_TOKEN.fullmatch(token))):
        if not are_bytes:
            result += run
            continue
        data = bytes(int(token[3:5], 16) for token in run)
        text = bytes_to_text(data, policy)
        # A run that is replaced whole stays one token for each byte.
        result += text if text == "\ufffd" * len(data) else [text]
    return result


def _continued(token: str, prefix: str) -> str:
    return token.removeprefix(prefix) if token.startswith(prefix) else " " + token


def _strip_start(tokens: list[str], prefix: str, repeat: bool) -> list[str]:
    for index, token in enumerate(tokens):
        tokens[index] = token if type(token) is _Final else token.removeprefix(prefix)
        if tokens[index] or (token and not repeat):
            break
    return tokens
