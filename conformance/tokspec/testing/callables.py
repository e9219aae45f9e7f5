"""A Python function or object as an engine."""

import inspect
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from tokspec.testing.forking import ForkedChannel
from tokspec_adapters.channel import Channel
from tokspec_adapters.engine import Engine
from tokspec_reference.errors import TokspecError, suggestion
from tokspec_reference.tokenizer import MODES

_OPS = ("encode", "decode", "split", "stream")


@dataclass(frozen=True)
class CallableEngine(Engine):
    worker: Any = None

    def start(self) -> Channel:
        return ForkedChannel(self.worker)

    def __hash__(self) -> int:
        return id(self)


def engine(
    encode: Any = None,
    *,
    decode: Callable[[list[int]], str | bytes] | None = None,
    split: Callable[[str], Any] | None = None,
    stream: Callable[[list[int]], Any] | None = None,
    modes: str | Sequence[str] | None = None,
    name: str | None = None,
    version: str | None = None,
) -> Engine:
    """An engine from functions, or from an object with methods and attributes of these names.

    `modes` says what `encode` does, and is `["plain"]` unless given. With several, or if it has a parameter
    named `mode`, it is called as `encode(text, mode)`.
    """
    if inspect.isclass(encode):
        raise TokspecError(f"{encode.__name__} is a class. Pass an instance of it.")
    methods = {op: method for op in _OPS if callable(method := getattr(encode, op, None))}
    if encode is not None and (isinstance(encode, str | bytes) or not (methods or callable(encode))):
        raise TokspecError(
            f"an engine is a name, a function or an object with encode or split, not {type(encode).__name__}"
        )
    given = {"encode": None if methods else encode, "decode": decode, "split": split, "stream": stream}
    functions = methods | {op: function for op, function in given.items() if function is not None}
    if not functions:
        raise TokspecError("an engine needs a function, such as encode or split")
    declared = modes or getattr(encode, "modes", None) or ["plain"]
    listed = [declared] if isinstance(declared, str) else list(declared)
    for mode in (mode for mode in listed if mode not in MODES):
        raise TokspecError(f"there is no mode {mode}. {suggestion(mode, MODES)}")
    subject = next(iter(functions.values())) if encode is None else encode
    name = name or _text(subject, "name") or _text(subject, "__name__") or type(subject).__name__
    worker = SimpleNamespace(name=name, version=version or _text(subject, "version"), modes=listed)
    for op, function in functions.items():
        setattr(worker, op, _checked(op, function, op == "encode" and _takes_mode(function, listed)))
    return CallableEngine(f"python:{name}", worker=worker)


def _text(subject: Any, attribute: str) -> str:
    return value if isinstance(value := getattr(subject, attribute, None), str) else ""


def _takes_mode(encode: Callable[..., Any], modes: list[str]) -> bool:
    try:
        signature = inspect.signature(encode)
    except ValueError:  # A function written in C may have none.
        return len(modes) > 1
    if "mode" not in signature.parameters and len(modes) > 1:
        raise TokspecError("an engine with several modes needs a parameter named mode: encode(text, mode)")
    return "mode" in signature.parameters


def _checked(op: str, function: Callable[..., Any], takes_mode: bool) -> Callable[..., Any]:
    """A result of the wrong type is the engine's error. Left alone, None would pass for an empty list."""

    def call(item: Any, mode: str = "plain") -> Any:
        result = function(item, mode=mode) if takes_mode else function(item)
        if op == "decode":
            if isinstance(result, str | bytes):
                return result
        elif hasattr(result, "__iter__") and not isinstance(result, str | dict):
            return list(map(operator.index, result) if op == "encode" else result)
        wanted = {"encode": "a list of ids", "decode": "a str or bytes"}.get(op, "a list of str")
        raise TypeError(f"{op} must return {wanted}, not {type(result).__name__}")

    return call
