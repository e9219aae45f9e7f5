"""The adapter's side of the protocol, shared by the built-in workers.

A worker has `name`, `version` and `modes`, and some of these methods:

    load(files, options)    encode(text, mode)    decode(ids)    stream(ids)    split(text)

`encode_all(texts, mode)` and `split_all(texts)` take a whole request, where that is faster.
"""

from __future__ import annotations

import base64
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from tokspec_adapters.workers.garbage import collect_rarely

OPS = ("load", "encode", "split", "decode", "stream")


class Unsupported(Exception):
    """The engine cannot express or expose this."""


@contextmanager
def refusing() -> Iterator[None]:
    """For engines that read a part of a format: an error while loading is theirs, and not the adapter's."""
    try:
        yield
    except BaseException as error:
        reason = str(error).strip().partition("\n")[0][:300]
        raise Unsupported(f"it cannot load the tokenizer: {reason}") from None


def serve(make_worker: Callable[[], Any]) -> None:
    collect_rarely()
    # Engines print warnings, some from C. Replies get the real output to themselves.
    with os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(2, 1)
        answer_all(make_worker, sys.stdin.buffer, replies)


def answer_all(make_worker: Callable[[], Any], requests: IO[bytes], replies: IO[bytes]) -> None:
    worker = None
    for line in requests:
        request = json.loads(line)
        try:
            worker = worker or make_worker()
            reply = _reply(worker, request)
        except BaseException as error:  # A Rust panic is not an Exception.
            reply = _failure(error)
            if worker is None and isinstance(error, ModuleNotFoundError):
                reply["missing"] = error.name
        written = json.dumps(reply, separators=(",", ":"), default=_as_json, check_circular=False)
        replies.write(written.encode() + b"\n")
        replies.flush()


def _reply(worker: Any, request: dict[str, Any]) -> dict[str, Any]:
    op = request["op"]
    if op == "load":
        worker.load(request["files"], request["options"])
    if op in ("hello", "load"):
        ops = [name for name in OPS if getattr(worker, name, None) or getattr(worker, f"{name}_all", None)]
        about = {"name": worker.name, "version": worker.version, "modes": list(worker.modes)}
        return {"protocol": 1, "ops": ops, **about}
    inputs = request["texts"] if "texts" in request else request["ids"]
    mode = [request["mode"]] if op == "encode" else []
    if whole := getattr(worker, f"{op}_all", None):
        results = _attempt(whole, inputs, *mode)
        if isinstance(results, list):
            return {"results": results}
    single = getattr(worker, op, None) or (lambda item, *mode: whole([item], *mode)[0])  # type: ignore[misc]
    return {"results": [_attempt(single, item, *mode) for item in inputs]}


def _attempt(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except BaseException as error:
        return _failure(error)


def _failure(error: BaseException) -> dict[str, Any]:
    if isinstance(error, Unsupported):
        return {"unsupported": str(error)}
    return {"error": f"{type(error).__name__}: {error}"}


def _as_json(value: Any) -> Any:
    if isinstance(value, bytes):
        return {"base64": base64.b64encode(value).decode()}
    return value.tolist() if hasattr(value, "tolist") else list(value)
