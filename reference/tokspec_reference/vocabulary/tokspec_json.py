"""tokspec's own vocabulary file: JSON with one entry to a line, so that a change shows in a diff.

    {"tokspec_vocabulary": 1, "tokens": ["[UNK]", "a", "b", "ab"], "merges": [["a", "b"]],
     "scores": [0, -1, -2, 0], "kinds": {"0": "unknown"}, "character_maps": {"NAME": "BASE64"}}

A token's id is its position. Only the version and `tokens` are required.
"""

import json
from base64 import b64decode, b64encode
from typing import Any, get_args

from tokspec_reference.vocabulary.tables import Kind, Vocabulary, numbered

FORMAT_VERSION = 1
VERSION_KEY = "tokspec_vocabulary"

_KEYS = {VERSION_KEY, "tokens", "merges", "scores", "kinds", "character_maps"}
_as_json = json.JSONEncoder(ensure_ascii=False).encode


def read(content: bytes) -> Vocabulary:
    document = json.loads(content)
    if document[VERSION_KEY] != FORMAT_VERSION:
        raise ValueError(f"its version is {document[VERSION_KEY]}, and this tokspec reads {FORMAT_VERSION}")
    if strangers := sorted(document.keys() - _KEYS):
        raise ValueError(f"it has the unknown key {strangers[0]}")
    tokens = _list_of(document["tokens"], {str}, "tokens must be a list of texts")
    vocabulary = numbered(tokens)
    if "merges" in document:
        vocabulary.merges = _list_of(document["merges"], {list}, "merges must be a list of pairs")
        for merge in vocabulary.merges:
            if not all(map(vocabulary.ids.__contains__, merge)):
                raise ValueError(f"the merge {_as_json(merge)} joins something that is not a token")
    if "scores" in document:
        vocabulary.scores = _list_of(document["scores"], {int, float}, "scores must be a list of numbers")
        if len(vocabulary.scores) != len(tokens):
            raise ValueError(f"it has {len(tokens)} tokens and {len(vocabulary.scores)} scores")
    for number, kind in document.get("kinds", {}).items():
        if kind not in get_args(Kind) or int(number) not in range(len(tokens)):
            raise ValueError(f"kinds must give a token's id one of: {', '.join(get_args(Kind))}")
        vocabulary.kinds[int(number)] = kind
    for name, encoded in document.get("character_maps", {}).items():
        vocabulary.character_maps[name] = b64decode(encoded, validate=True)
    return vocabulary


def write(vocabulary: Vocabulary) -> bytes:
    """The vocabulary's ids must run from 0 without a gap."""
    maps = {name: b64encode(blob).decode() for name, blob in vocabulary.character_maps.items()}
    sections = {
        "tokens": [vocabulary.tokens[number] for number in range(len(vocabulary.tokens))],
        "merges": vocabulary.merges,
        "scores": vocabulary.scores,
        "kinds": vocabulary.kinds or None,
        "character_maps": maps or None,
    }
    parts = [
        f'"{key}": {_one_to_a_line(entries)}' for key, entries in sections.items() if entries is not None
    ]
    return ("{\n" + ",\n".join([f'"{VERSION_KEY}": {FORMAT_VERSION}', *parts]) + "\n}\n").encode()


def _list_of(value: Any, types: set[type], rule: str) -> list[Any]:
    if not isinstance(value, list) or not types.issuperset(map(type, value)):
        raise ValueError(rule)
    return value


def _one_to_a_line(entries: Any) -> str:
    if isinstance(entries, dict):
        pairs = (f"{_as_json(str(key))}: {_as_json(value)}" for key, value in entries.items())
        return "{\n" + ",\n".join(pairs) + "\n}"
    return "[\n" + ",\n".join(map(_as_json, entries)) + "\n]"
