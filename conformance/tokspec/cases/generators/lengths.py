"""Runs of one character, and texts long enough to cross buffer sizes."""

from collections.abc import Iterator

from tokspec.cases.material import Material, spread
from tokspec.cases.model import Texts

_SHORT_RUNS = [*range(2, 21), 31, 32, 33, 50, 63, 64, 65, 99, 100, 101, 127, 128, 129, 200, 201, 257]
_RUN_CHARACTERS = "aA7 \n.-é中"
_LONG_RUNS = (1_100, 4_200)
_LONGER_RUNS = (26_000,)
_LONG_TEXTS = (2_500, 20_000, 140_000)


def generate(material: Material) -> Iterator[Texts]:
    characters = dict.fromkeys([*_RUN_CHARACTERS, "\t", "\r\n", "😀", "\u0301", " \n", "ab"])
    characters |= dict.fromkeys(spread([block[0] for block in material.representatives], 12))
    limit = material.model.get("max_characters", 2)
    lengths = [*_SHORT_RUNS, *(length for length in (limit - 1, limit, limit + 1) if 0 < length < 20_000)]
    runs = [character * length for character in characters for length in lengths]
    texts = [*runs, *(f" {run}x" for run in runs if len(run) < 34), "1234567890" * 4]
    yield Texts("runs", texts, f"runs of up to {max(lengths)} of one character")
    long = [character * length + "x" for length in _LONG_RUNS for character in _RUN_CHARACTERS]
    long += [character * length for length in _LONGER_RUNS for character in "a7"] + [" " * 70_000 + "x"]
    long += [_prose(material, length, seed) for length in _LONG_TEXTS for seed in "ab"]
    long += [_prose(material, 1_100_000, "c")]
    yield Texts("long", long, "runs of up to 70,000 characters and texts of up to 1,100,000", are_long=True)


def generate_longest(_material: Material) -> Iterator[Texts]:
    texts = [character * length for length in (250_000, 1_000_000) for character in "a "]
    yield Texts("longest", texts, "runs of a million characters", are_long=True)


def _prose(material: Material, length: int, seed: str) -> str:
    """Mostly long tokens, so that a buffer's edge is likely to fall inside one."""
    chooser = material.chooser(seed)
    words = sorted(material.words, key=len, reverse=True)[:300]
    others = ["né", "中文", "😀", "привет", "1234567", "it's", "end.\n\n", "  ", "e\u0301"]
    pool = words + others * (1 + len(words) // 100)
    return " ".join(chooser.choices(pool, k=length // 2))[:length]
