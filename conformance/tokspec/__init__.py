"""tokspec: describe a tokenizer's whole method, and test real engines against it.

>>> import tokspec
>>> tokspec.load("gpt2-pattern").split("'twas cold")
["'t", 'was', ' cold']
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tokspec.api import Report, StreamDecoder, Tokenizer, TokspecError, check, load, pin
    from tokspec.testing.callables import engine

__all__ = ["Report", "StreamDecoder", "Tokenizer", "TokspecError", "check", "engine", "load", "pin"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `tokspec --help` and pytest's start-up stay quick.
    if name not in __all__:
        raise AttributeError(f"module 'tokspec' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module("tokspec.testing.callables" if name == "engine" else "tokspec.api"), name)
