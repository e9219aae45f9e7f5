"""Lists of ids to decode: whole texts, every id, and ids that stop or start inside a character."""

from collections.abc import Sequence

from tokspec.cases.material import Material, spread
from tokspec_reference.errors import TextError

_BROKEN_UP = [
    "é",
    "Η έκθεση",
    "中文",
    "😀",
    "a😀b",
    "\U000f0001",
    "ᚠᚢ",
    "👨‍👩‍👧",
    " \U0001faf7 x",
    "\ufffd",
    "\ufeffa",
]
_PACK = 64


def whole_texts(material: Material, texts: Sequence[str]) -> list[list[int]]:
    encoded = []
    for text in [*texts, *_BROKEN_UP]:
        try:
            encoded.append(material.tokenizer.encode(text, "special"))
        except TextError:
            continue
    return encoded


def fragments(material: Material) -> list[list[int]]:
    """Every stretch of ids from texts whose characters take several."""
    whole = whole_texts(material, [])
    lists = [ids[start:end] for ids in whole for end in range(len(ids) + 1) for start in range(end)]
    word = next(iter(whole_texts(material, [f" {material.words[0]}"])), [])
    lists += [[*ids, *word] for ids in spread(lists, 200)] + [[*word, *ids] for ids in spread(lists, 200)]
    for token in spread(material.tokenizer.added_tokens, 20):
        lists += [[token.id], [token.id, *word], [*word, token.id], [*word, token.id, *word], [token.id] * 2]
    return lists


def every_id(material: Material) -> list[list[int]]:
    ids = sorted(material.tokenizer.decoder.spellings)
    return [[n] for n in ids[:300] + spread(ids, 300)] + [
        ids[n : n + _PACK] for n in range(0, len(ids), _PACK)
    ]
