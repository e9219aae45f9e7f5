"""subword-nmt's output: tokens between spaces, with @@ after each that does not end its word."""

import re

from tokspec_reference.errors import UnsupportedError
from tokspec_reference.tokenizer import Tokenizer

CONTINUES = "@@"

_LINE_CONTENT = re.compile(r"[^ \r\n](?:[^\r\n]*[^ \r\n])?")


def marked_text(tokenizer: Tokenizer, text: str) -> str:
    """Line breaks, the spaces at a line's ends and unknown characters stay. A literal @@ is not escaped."""
    model = tokenizer.spec.get("model") or {}
    if not model.get("end_of_word") or model["units"] != "characters" or model["continuation_prefix"]:
        raise UnsupportedError(
            f"@@ output needs BPE with an end-of-word mark, and {tokenizer.spec.name} has none"
        )
    if model["fuse_unknown"] or model["byte_fallback"] or model["unknown"] == "drop":
        raise UnsupportedError("@@ output needs one token for each unknown character")

    def marked_line(line: re.Match[str]) -> str:
        return " ".join(f"{CONTINUES} ".join(_parts(tokenizer, word)) for word in tokenizer.split(line[0]))

    return _LINE_CONTENT.sub(marked_line, text)


def _parts(tokenizer: Tokenizer, word: str) -> list[str]:
    unknown, tokens = tokenizer.spec["model"]["unknown"], tokenizer.vocabulary.tokens
    parts, start = [], 0
    for number in tokenizer.encode_piece(word):
        # The mark lies past the word's end, so slicing leaves it out.
        end = start + (1 if number == unknown else len(tokens[number]))
        parts.append(word[start:end])
        start = end
    return list(filter(None, parts))
