"""Texts and ids from the command line and standard input."""

import json
import re
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from tokspec_reference.errors import TextError, TokspecError

if TYPE_CHECKING:
    from tokspec_reference.factors.tokenizer import FactoredTokenizer
    from tokspec_reference.tokenizer import Tokenizer


def standard_input() -> str:
    """Read as bytes, so that line endings stay as they are."""
    return _text(sys.stdin.buffer.read(), "standard input")


def standard_input_lines() -> list[str]:
    """For formats that have a sentence to a line."""
    lines = re.split(r"\r?\n", standard_input().removeprefix("\ufeff"))
    return lines if lines[-1] else lines[:-1]


def _text(data: bytes, name: str) -> str:
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise TokspecError(f"{name} is UTF-16, as Windows PowerShell writes it. Save it as UTF-8.")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise TokspecError(f"{name} is not UTF-8 at byte {error.start}. Convert it first.") from None


def map_json_lines(convert: Callable[[Any], Any], wanted: type, description: str) -> Iterator[str]:
    """A line of JSON out for each line of JSON in."""
    for number, line in enumerate(sys.stdin.buffer, 1):
        if not line.strip():
            continue
        name = f"line {number} of standard input"
        refusal = f"{name} is not {description}"
        try:
            value = json.loads(_text(line, name).removeprefix("\ufeff"))
        except json.JSONDecodeError as error:
            raise TokspecError(f"{refusal}. {error.msg}, at column {error.pos + 1}.") from None
        except (ValueError, RecursionError):
            raise TokspecError(refusal) from None
        if not isinstance(value, wanted):
            raise TokspecError(f"{refusal}, but {json.dumps(value)[:40]}")
        if isinstance(value, list) and (others := [item for item in value if type(item) is not int]):
            shown = json.dumps(others[0])[:40]
            raise TokspecError(f"{refusal}. It holds {shown}, which is not written as an id.")
        try:
            yield json.dumps(convert(value), separators=(",", ":")) + "\n"
        except TextError as error:
            raise TokspecError(f"line {number}: {error}") from None


def parse_ids(text: str) -> list[int]:
    """Takes `1 2 3`, `1,2,3` and `[1, 2, 3]`."""
    words = re.split(r"[\s,]+", text.strip("\ufeff[], \t\r\n"))
    if wrong := next((word for word in words if word and not re.fullmatch(r"[0-9]{1,18}", word)), None):
        raise TokspecError(f"{wrong[:40]} is not an id. Give whole numbers, separated by spaces or commas.")
    return [int(word) for word in words if word]


def with_factors(tokenizer: "Tokenizer") -> "FactoredTokenizer":
    from tokspec_reference.factors.tokenizer import FactoredTokenizer

    if not isinstance(tokenizer, FactoredTokenizer):
        raise TokspecError(f"--factored needs a spec with factors, and {tokenizer.spec.name} has none")
    return tokenizer
