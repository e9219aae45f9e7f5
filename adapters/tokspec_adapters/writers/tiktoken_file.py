"""tiktoken's ranks file, and the settings that go beside it."""

from base64 import b64encode
from typing import Any

from tokspec_reference.added_tokens import added_tokens
from tokspec_reference.byte_display import ALPHABET, displayed_bytes
from tokspec_reference.errors import UnsupportedError
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.spec import Spec
from tokspec_reference.tokenizer import Tokenizer

_WHOLE_TEXT = r"[\s\S]+"


def settings(spec: Spec) -> dict[str, Any]:
    """The pattern as written, and the special tokens. Those in `always_allowed` match in every mode."""
    model, steps, tokens = spec.get("model"), spec["split"], added_tokens(spec)
    if model and (model["units"] != "bytes" or model["kind"] not in ("bpe", "identity")):
        raise UnsupportedError("tiktoken has only BPE over bytes")
    if spec["normalize"] or spec.get("factors"):
        raise UnsupportedError(
            "tiktoken has no normalization" if spec["normalize"] else "tiktoken has no factors"
        )
    if len(steps) > 1 or (steps and steps[0].get("matches") != "keep"):
        raise UnsupportedError("tiktoken splits by keeping the matches of one pattern")
    if any(token.lstrip or token.rstrip or token.single_word for token in tokens):
        raise UnsupportedError("tiktoken's special tokens take no notice of their neighbours")
    return {
        "pattern": build_pattern(steps[0]) if steps else _WHOLE_TEXT,
        "special_tokens": {token.text: token.id for token in tokens},
        "always_allowed": [token.text for token in tokens if not token.special],
    }


def write(tokenizer: Tokenizer) -> bytes:
    ids = tokenizer.vocabulary.ids or {character: byte for byte, character in enumerate(ALPHABET)}
    added = {token.id for token in tokenizer.added_tokens}
    ranked = sorted((rank, token) for token, rank in ids.items() if rank not in added)
    return b"".join(b"%s %d\n" % (b64encode(displayed_bytes(token)), rank) for rank, token in ranked)
