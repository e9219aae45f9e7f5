"""Each dialect's preset against its real engine, on random patterns."""

import random

import pytest

from tokspec_adapters.workers.probing import substrings
from tokspec_reference.errors import SpecError
from tokspec_reference.spec import spec_from_fields
from tokspec_reference.tokenizer import Tokenizer

ATOMS = [*"abskß '1.", r"\n", r"\s", r"\S", r"\w", r"\W", r"\d", r"\p{L}", r"\p{N}", r"\p{Lu}", r"\P{Han}"]
ATOMS += [r"[\w]", r"[^\W\d]", r"[^\s\p{L}]", "[a-k]", "[^a]", r"[\p{L}&&[^a-z]]", r"[\r\n]"]
ANCHORS = ["^", "$", r"\b", r"\B", r"\A", r"\z"]
COUNTS = [
    *[""] * 8,
    "?",
    "*",
    "+",
    "??",
    "+?",
    "*?",
    "?+",
    "++",
    "{2}",
    "{1,2}",
    "{1,2}+",
    "{2}?",
    "{1,2}?",
    "{,2}",
]
CHARACTERS = "aaabsskKS  \n\n\r11'._ſKßẞ²½٣Ⅻ\u0301\u200d\x85\xa0\x1c\u2028低😀"


def random_pattern(chooser, depth=0):
    def item():
        roll = chooser.random()
        if roll < 0.12:
            return chooser.choice(ANCHORS)
        if roll < 0.2:
            return f"({chooser.choice(['?=', '?!', '?<=', '?<!'])}{chooser.choice(ATOMS)})"
        if roll < 0.35 and depth < 2:
            opening = chooser.choice(["?:", "?i:", "?>", ""])
            return f"({opening}{random_pattern(chooser, depth + 1)}){chooser.choice(COUNTS)}"
        return chooser.choice(ATOMS) + chooser.choice(COUNTS)

    return "|".join(
        "".join(item() for _ in range(chooser.randint(1, 3))) for _ in range(chooser.randint(1, 2))
    )


def by_tokenizers(pattern, texts):
    tokenizers = pytest.importorskip("tokenizers")
    split = tokenizers.pre_tokenizers.Split(tokenizers.Regex(pattern), "isolated")
    return [[piece for piece, _ in split.pre_tokenize_str(text)] for text in texts]


def by_tiktoken(pattern, texts):
    tiktoken = pytest.importorskip("tiktoken")
    pieces = ["", *substrings(texts)]
    ranks = {piece.encode(): rank for rank, piece in enumerate(pieces)}
    encoding = tiktoken.Encoding("probe", pat_str=pattern, mergeable_ranks=ranks, special_tokens={})
    return [[pieces[rank] for rank in encoding.encode_ordinary(text) if rank] for text in texts]


ENGINES = {"oniguruma": (by_tokenizers, "keep"), "fancy-regex": (by_tiktoken, "drop")}


def differences(dialect, seeds):
    """For each pattern that both sides take, the texts on which they differ."""
    cut, unmatched = ENGINES[dialect]
    for chooser in map(random.Random, seeds):
        pattern = random_pattern(chooser)
        texts = ["".join(chooser.choices(CHARACTERS, k=chooser.randint(1, 7))) for _ in range(40)]
        fields = {"tokspec": 1, "name": "random", "dialect": dialect, "unicode": {"version": "16.0"}}
        try:
            reference = Tokenizer(
                spec_from_fields(fields | {"split": [{"pattern": pattern, "unmatched": unmatched}]})
            )
        except SpecError:
            continue
        try:
            expected = cut(pattern, texts)
        except Exception:  # The engine does not take this pattern.
            continue
        actual = map(reference.split, texts)
        yield [(pattern, *row) for row in zip(texts, expected, actual, strict=True) if row[1] != row[2]]


@pytest.mark.parametrize(
    "dialect", [pytest.param("oniguruma", marks=pytest.mark.tokenizers_0), "fancy-regex"]
)
def test_random_patterns_cut_as_in_the_engine(dialect):
    found = list(differences(dialect, range(80)))
    assert len(found) > 40
    assert not any(found)
