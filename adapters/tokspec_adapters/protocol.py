"""The messages of the adapter protocol, and the checks that tell a broken adapter from a wrong engine."""

import json
from base64 import b64decode
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal

import orjson

from tokspec_adapters.channel import AdapterError
from tokspec_reference.errors import UnsupportedError
from tokspec_reference.tokenizer import MODES

VERSION = 1

Op = Literal["encode", "split", "decode", "stream"]


@dataclass(frozen=True)
class Failure:
    """What stands in place of an answer. `unsupported` and `not-run` say nothing about the engine's ids."""

    kind: Literal["error", "crash", "timeout", "unsupported", "not-run"]
    message: str


Answer = list[int] | list[str] | str | bytes | Failure
"""Ids, pieces, chunks or decoded text. A decode is bytes where the adapter sent base64."""


class MissingEngineError(AdapterError):
    """The engine is not installed."""


def request(op: Op, mode: str, inputs: list[Any]) -> bytes:
    if op == "encode":
        return line({"op": op, "mode": mode, "texts": inputs})
    return line({"op": op, "texts" if op == "split" else "ids": inputs})


def line(message: dict[str, Any]) -> bytes:
    # ASCII, because some line readers break at U+2028 and some adapters read in the locale's encoding.
    return json.dumps(message, separators=(",", ":"), default=str).encode()


def parse_reply(raw: bytes) -> dict[str, Any]:
    try:
        reply = orjson.loads(raw)
    except orjson.JSONDecodeError:
        reply = _lenient(raw)
    if not isinstance(reply, dict):
        shown = raw[:80].decode(errors="replace").rstrip()
        advice = "Write each reply on one line." if shown == "{" else "Send logs to standard error."
        raise AdapterError(f"it printed {shown!r} where a JSON reply was due. {advice}")
    return reply


def _lenient(raw: bytes) -> Any:
    """A lone surrogate or a BOM is valid enough: the first is an engine's wrong answer."""
    try:
        return json.loads(raw)
    except (ValueError, RecursionError):
        return None


def check_hello(reply: dict[str, Any]) -> None:
    if reply.get("protocol") != VERSION or not isinstance(reply.get("ops"), list):
        raise AdapterError(f'its reply to hello must have "protocol": {VERSION} and a list of "ops"')
    modes = reply.get("modes") or []
    if not isinstance(modes, list) or not all(mode in MODES for mode in modes):
        raise AdapterError(f'its "modes" must be a list of some of these: {", ".join(MODES)}')


def check_nothing_left(output: bytes) -> None:
    """Replies carry no number. One too many shows that earlier ones were read for the wrong requests."""
    for raw in output.splitlines():
        if isinstance(reply := _lenient(raw), dict) and reply.keys() & {"results", "error", "unsupported"}:
            raise AdapterError("it printed more replies than it had requests. Send logs to standard error.")


def raise_if_refused(reply: dict[str, Any], doing: str) -> None:
    if reply.get("unsupported"):
        raise UnsupportedError(str(reply["unsupported"]))
    if reply.get("error"):
        raise AdapterError(f"it could not {doing}: {reply['error']}")


def answers(reply: dict[str, Any], op: Op, count: int) -> list[Answer]:
    results = reply.get("results")
    if not isinstance(results, list):
        if failure := _failure(reply):
            return [failure] * count
        raise AdapterError(f"its reply to {op} has no list of results: {str(reply)[:80]}")
    if len(results) != count:
        raise AdapterError(f"it gave {len(results)} results for {count} inputs")
    usual, item = (str, None) if op == "decode" else (list, int if op == "encode" else str)
    if set(map(type, results)) == {usual} and (not item or set(map(type, chain(*results))) <= {item}):
        return results
    return [_answer(result, op, usual, item) for result in results]


def _answer(result: Any, op: Op, usual: type, item: type | None) -> Any:
    if result is None:  # Go writes an empty list so.
        return usual()
    if isinstance(result, usual) and (item is None or set(map(type, result)) <= {item}):  # type: ignore[call-overload]
        return result
    if isinstance(result, dict) and (failure := _failure(result)):
        return failure
    if isinstance(result, dict) and op == "decode" and isinstance(result.get("base64"), str):
        try:
            return b64decode(result["base64"], validate=True)
        except ValueError:
            raise AdapterError("a decode result is not valid base64") from None
    wanted = {"encode": "a list of whole numbers", "decode": "a string"}.get(op, "a list of strings")
    raise AdapterError(f"a result of {op} must be {wanted}, not {str(result)[:80]}")


def _failure(message: dict[str, Any]) -> Failure | None:
    if message.get("unsupported"):
        return Failure("unsupported", str(message["unsupported"])[:500])
    return Failure("error", str(message["error"])[:500]) if message.get("error") is not None else None
