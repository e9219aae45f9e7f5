"""Runs of one character, and texts long enough to cross buffer sizes."""

from collections.abc import Iterator
from random import Random

from tokspec.automata.runs import slow_characters
from tokspec.cases.material import Material, spread
from tokspec.cases.model import Texts

_SHORT_RUNS = [*range(2, 21), 31, 32, 33, 50, 63, 64, 65, 99, 100, 101, 127, 128, 129, 200, 201, 257]
_RUN_CHARACTERS = "aA7 \n.-é中"
_LONG_RUNS = (1_100, 4_200)
_LONG_TEXTS = (2_500, 20_000, 140_000, 1_060_000)
_DENSE_TEXTS = (2_500, 70_000)
_PIECE_BYTES = (20, 40, 70, 140, 300, 600)
_LONG_PIECE_BYTES = 2_400


def generate(material: Material) -> Iterator[Texts]:
    characters = dict.fromkeys([*_RUN_CHARACTERS, "\t", "\r\n", "😀", "\u0301", " \n", "ab"])
    characters |= dict.fromkeys(spread([block[0] for block in material.representatives], 12))
    limit = material.model.get("max_characters", 2)
    lengths = [*_SHORT_RUNS, *(length for length in (limit - 1, limit, limit + 1) if 0 < length < 20_000)]
    runs = [character * length for character in characters for length in lengths]
    texts = [*runs, *(f" {run}x" for run in runs if len(run) < 34), "1234567890" * 4]
    yield Texts("runs", texts, f"runs of up to {max(lengths)} of one character")
    pools = _piece_pools(material)
    pieces = [
        _run_together(material, pool, size, n) for pool in pools for size in _PIECE_BYTES for n in range(4)
    ]
    yield Texts("long-pieces", pieces, f"pieces of up to {max(_PIECE_BYTES)} bytes of varied characters")
    long = [character * length + "x" for length in _LONG_RUNS for character in _RUN_CHARACTERS]
    longer = [*(character * 26_000 for character in "a7"), " " * 70_000 + "x"]
    long += _without_slow_runs(material, longer)
    prose = _prose(material, max(_LONG_TEXTS))
    # A buffer's edge that falls between two tokens in one text falls inside a token in the other.
    long += [prose[shift:length] for length in _LONG_TEXTS for shift in (0, 1)]
    long += [_run_together(material, pool, _LONG_PIECE_BYTES, 0) for pool in pools]
    long += [text[:length] for text in _dense(material, max(_DENSE_TEXTS)) for length in _DENSE_TEXTS]
    yield Texts("long", long, "runs of up to 70,000 characters and texts of over a million", are_long=True)


def generate_longest(material: Material) -> Iterator[Texts]:
    texts = [character * length for length in (250_000, 1_000_000) for character in "a "]
    yield Texts("longest", _without_slow_runs(material, texts), "runs of a million characters", are_long=True)


def _without_slow_runs(material: Material, runs: list[str]) -> list[str]:
    """Some real patterns are quadratic on a run, on any backtracking engine."""
    slow = slow_characters(material.trees)
    return [run for run in runs if ord(run[0]) not in slow]


def _prose(material: Material, length: int) -> str:
    """Mostly long tokens, so that a buffer's edge is likely to fall inside one."""
    chooser = material.chooser("prose")
    words = sorted(material.words[:3_000], key=len, reverse=True)[:300]
    others = ["né", "中文", "😀", "привет", "1234567", "it's", "end.\n\n", "  ", "e\u0301"]
    pool = words + others * (1 + len(words) // 100)
    return _filled(chooser, [word + " " for word in pool], length)


def _piece_pools(material: Material) -> list[list[str]]:
    """Tokens that make one piece when they are run together. Engines have another loop for long pieces."""
    pools: dict[tuple[str, int], list[str]] = {}
    for token in spread(list(material.token_texts.values()), 8_000):
        if len(blocks := set(token.translate(material.block_letters))) == 1:
            pools.setdefault((blocks.pop(), len(token[0].encode())), []).append(token)
    spaces = [" ", "  ", "\t", "\n", "\r\n"]
    return [material.words[:2_000], spaces, *sorted(pools.values(), key=len, reverse=True)[:8]]


def _run_together(material: Material, pool: list[str], size: int, number: int) -> str:
    text = _filled(material.chooser(f"piece {size} {number}"), pool, size)
    return text.encode()[:size].decode(errors="ignore")


def _dense(material: Material, length: int) -> Iterator[str]:
    """An engine that cuts long text with care still errs inside a run of spaces, a character or an added token."""
    word = material.words[0]
    pools = [
        [word + " " * count for count in range(20, 40)],
        [word + end * count for end in ("\n", "\r\n", " \n") for count in range(10, 20)],
        ["中文字 ", "😀😀😀😀 ", "𝒜𝒷𝒸𝒹 ", "привет ", "e\u0323\u0302o\u0323\u0302 ", "\u1112\u1161\u11ab "],
        [token.text for token in spread(material.tokenizer.added_tokens, 8)],
    ]
    for pool in filter(None, pools):
        yield _filled(material.chooser("dense"), pool, length)


def _filled(chooser: Random, pool: list[str], length: int) -> str:
    text = ""
    while len(text) < length:
        text += "".join(chooser.choices(pool, k=1 + length // 40))
    return text[:length]
