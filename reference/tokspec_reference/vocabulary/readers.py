"""Bytes to tables, for each vocabulary format."""

import json
from binascii import a2b_base64
from collections.abc import Callable
from importlib import import_module

from tokspec_reference.byte_display import display
from tokspec_reference.errors import VocabularyError
from tokspec_reference.vocabulary.tables import Vocabulary, numbered


def read_vocabulary(format_name: str, content: bytes, merges: bytes | None = None) -> Vocabulary:
    """`merges` is the content of a separate merge list, where the format has one."""
    try:
        vocabulary = _READERS[format_name](content)
        if merges is not None:
            vocabulary.merges = [line.split(" ") for line in _lines(merges) if not _is_header(line)]
        vocabulary.check()
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        reason = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise VocabularyError(f"not a valid {format_name} file: {reason}") from None
    return vocabulary


def _is_header(line: str) -> bool:
    return not line or line.startswith("#version")


def _lines(content: bytes) -> list[str]:
    # Not splitlines(): tokens hold U+2028 and the like.
    text = content.decode("utf-8-sig").replace("\r\n", "\n")
    return text.removesuffix("\n").split("\n")


def _read_ranks(content: bytes) -> Vocabulary:
    fields = content.decode("utf-8-sig").split()
    tokens = map(display, (a2b_base64(token, strict_mode=True) for token in fields[::2]))
    if len(fields) % 2:
        raise ValueError("each line must be a token in base64 and its rank")
    return Vocabulary(dict(zip(tokens, map(int, fields[1::2]), strict=True)))


def _read_tekken(content: bytes) -> Vocabulary:
    document = json.loads(content)
    reserved = document["config"]["default_num_special_tokens"]
    entries = document["vocab"][: document["config"]["default_vocab_size"] - reserved]
    return Vocabulary({display(a2b_base64(e["token_bytes"])): e["rank"] + reserved for e in entries})


def _in_module(name: str) -> Callable[[bytes], Vocabulary]:
    """The `read` of a module that is imported on first use, since some need slow imports."""
    return lambda content: import_module(f"{__package__}.{name}").read(content)


_READERS: dict[str, Callable[[bytes], Vocabulary]] = {
    "tiktoken": _read_ranks,
    "tokenizer-json": _in_module("tokenizer_json"),
    "sentencepiece": _in_module("sentencepiece_model"),
    "gguf": _in_module("gguf_file"),
    "tokspec-json": _in_module("tokspec_json"),
    "subword-nmt": _in_module("subword_nmt_codes"),
    "fsv": _in_module("fsv"),
    "tekken": _read_tekken,
    "vocab-json": lambda content: Vocabulary(json.loads(content)),
    "vocab-txt": lambda content: numbered([line.rstrip() for line in _lines(content)]),
}
