"""Tells a tokenizer file's format by its content. Names mislead: Llama 3's ranks are `tokenizer.model`."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from tokspec_adapters.storage import MAX_FILE_BYTES
from tokspec_reference.errors import TokspecError, VocabularyError

FORMAT_NAMES = (
    "tokenizer.json, a SentencePiece model, tekken JSON, GGUF, vocab.json with merges.txt, vocab.txt, "
    "tiktoken ranks, subword-nmt codes and Marian's .fsv"
)
SELF_RECOGNISING = {"subword-nmt": "subword_nmt_codes", "fsv": "fsv"}
"""The modules that have `recognises` and `spec_fields`, by format."""

_SPEC = re.compile(rb"""(?m)(?:^|[{,]) *["']?tokspec["']? *: *[0-9]""")
_RANKS = re.compile(rb"\s*(?:[A-Za-z0-9+/]{2,}={0,2} [0-9]+\s+){2}")
# The first field of a model is a piece, and the first field of a piece is its text.
_SENTENCEPIECE = re.compile(rb"(?s)\n[\x03-\x7f]\n.{2,130}?[\x15\x18\n]")
_UNKNOWN_LINE = re.compile(rb"(?m)^(?:\[UNK\]|<unk>)[ \t\r]*$")


class TokenizerFile(NamedTuple):
    path: Path
    format: str
    """A vocabulary format of the spec, or `merges` or `spec`."""
    content: Any
    """The parsed document of a JSON format, and otherwise the bytes."""


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Puts the file's name on errors, and reports a file of the wrong shape as such."""
    try:
        yield
    except TokspecError as error:
        raise type(error)(str(error) if str(error).startswith(str(path)) else f"{path}: {error}") from None
    except OSError as error:
        raise VocabularyError(f"{path}: {error.strerror}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        reason = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise VocabularyError(f"{path}: the file is damaged: {reason}") from None


def identify(path: Path) -> TokenizerFile:
    with reading(path):
        if path.exists() and not path.is_file():
            raise VocabularyError("a spec must be able to find it again, so save it as a file first")
        with path.open("rb") as file:
            if file.read(4) == b"GGUF":
                return TokenizerFile(path, "gguf", None)
        if path.stat().st_size > MAX_FILE_BYTES:
            raise VocabularyError(
                f"a tokenizer file other than GGUF may hold at most {MAX_FILE_BYTES:,} bytes"
            )
        return TokenizerFile(path, *_format_of(path.read_bytes()))


def parse_json(content: bytes) -> Any:
    try:
        return orjson.loads(content.removeprefix(BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise VocabularyError(f"not valid JSON, perhaps cut short: {error}") from None


def _format_of(content: bytes) -> tuple[str, Any]:
    head = content[:4096].removeprefix(BOM_UTF8)
    if head.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise VocabularyError("it is UTF-16. Save it as UTF-8.")
    if head.startswith(b"version https://git-lfs"):
        raise VocabularyError("it is a Git LFS pointer, not the file itself. Run `git lfs pull`.")
    if _SPEC.search(head):
        return "spec", content
    if re.match(rb'\s*\{\s*"', head):
        document = parse_json(content)
        return _json_format(document), document
    if _RANKS.match(head):
        return "tiktoken", content
    if _SENTENCEPIECE.match(head) and re.search(rb"[\x00\x15\x18]", head):
        return "sentencepiece", content
    if _UNKNOWN_LINE.search(content.removeprefix(BOM_UTF8)):
        return "vocab-txt", content
    for name, module in SELF_RECOGNISING.items():
        if import_module(f"{__package__}.{module}").recognises(content):
            return name, content
    if re.match(rb"#version[^\n]*\n\S+ \S+", head):
        return "merges", content
    raise VocabularyError(
        f"{'not a' if head else 'empty, so not a'} spec or a tokenizer. tokspec reads {FORMAT_NAMES}."
    )


def _json_format(document: dict[str, Any]) -> str:
    if isinstance(document.get("model"), dict):
        return "tokenizer-json"
    if isinstance(document.get("config"), dict) and "vocab" in document:
        return "tekken"
    if all(type(value) is int for value in document.values()):
        return "vocab-json"
    raise VocabularyError("this JSON holds no vocabulary. If it is a model's settings, name their folder.")
