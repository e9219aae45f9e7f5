"""subword-nmt's codes file: a merge to a line.

It has no ids, so the unknown token is 0, then come the symbols that no merge makes, sorted, then the merges.
"""

import re

from tokspec_reference.vocabulary.tables import Vocabulary, numbered

END_OF_WORD = "</w>"
HEADER = "#version:"


def read(content: bytes) -> Vocabulary:
    lines = content.decode("utf-8-sig").rstrip("\r\n").split("\n")
    is_alone = mark_is_alone(content)
    pairs = []
    for number, line in enumerate(lines, 1):
        if number > 1 or not line.startswith(HEADER):
            pairs.append(pair := tuple(line.strip("\r ").split(" ")))
            if len(pair) != 2:
                raise ValueError(f"line {number} is not two symbols with a space between them")
    if not pairs:
        raise ValueError("it has no merges")
    merges = list(dict.fromkeys(pairs))  # Of two equal codes, the first counts.
    made = dict.fromkeys(map("".join, merges))
    symbols = {symbol for pair in merges for symbol in pair}
    # A character that is known anywhere is known both inside a word and at its end.
    characters = {character for symbol in symbols for character in symbol.removesuffix(END_OF_WORD)}
    symbols |= characters | ({END_OF_WORD} if is_alone else {c + END_OF_WORD for c in characters})
    # No symbol holds a space.
    unknown = "[UNK] " if "[UNK]" in symbols or "[UNK]" in made else "[UNK]"
    vocabulary = numbered([unknown, *sorted(symbols - made.keys()), *made])
    vocabulary.merges, vocabulary.kinds = merges, {0: "unknown"}
    return vocabulary


def mark_is_alone(content: bytes) -> bool:
    """In version 0.1, which is any file without a header, the end-of-word mark is a symbol of its own."""
    first = content.partition(b"\n")[0].decode("utf-8-sig")
    if not first.startswith(HEADER):
        return True
    if not (version := re.fullmatch(r"\s+0\.([12])(\.0+)*\s*", first.removeprefix(HEADER))):
        raise ValueError("its first line must be `#version: 0.2` or `#version: 0.1`")
    return version[1] == "1"
