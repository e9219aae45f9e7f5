import bz2
import random
import unicodedata
from pathlib import Path

import pytest

from tokspec_reference.unicode.normalization import (
    FORMS,
    combining_classes,
    compositions,
    decompositions,
    normalizer,
)
from tokspec_reference.unicode.tables import VERSIONS, property_set

INTERPRETER = unicodedata.unidata_version.removesuffix(".0")
OFFICIAL = Path("/usr/share/unicode/NormalizationTest.txt.bz2")
needs_interpreter_tables = pytest.mark.skipif(
    INTERPRETER not in VERSIONS, reason="no tables for the interpreter's Unicode version"
)


def test_official_cases():
    if not OFFICIAL.exists():
        pytest.skip("Debian's unicode-data package is not installed")
    lines = bz2.decompress(OFFICIAL.read_bytes()).decode().splitlines()
    version = lines[0].removeprefix("# NormalizationTest-").removesuffix(".0.txt")
    rows = [line.split(";")[:5] for line in lines if line and line[0] not in "#@"]
    assert len(rows) > 18_000
    # For each form, the column that each of the five must give.
    targets = {"NFC": (1, 1, 1, 3, 3), "NFD": (2, 2, 2, 4, 4), "NFKC": (3,) * 5, "NFKD": (4,) * 5}
    for row in rows:
        texts = ["".join(chr(int(part, 16)) for part in column.split()) for column in row]
        for form, columns in targets.items():
            assert list(map(normalizer(form, version), texts)) == [texts[column] for column in columns]


@needs_interpreter_tables
@pytest.mark.parametrize("form", FORMS)
def test_every_character_agrees_with_the_interpreter(form):
    chars = list(map(chr, ~property_set("C", INTERPRETER)))
    ours = normalizer(form, INTERPRETER)("\n".join(chars)).split("\n")
    assert ours == [unicodedata.normalize(form, char) for char in chars]


@needs_interpreter_tables
@pytest.mark.parametrize("form", FORMS)
def test_random_sequences_agree_with_the_interpreter(form):
    pools = [
        list(compositions(INTERPRETER)),
        [pair[1] for pair in compositions(INTERPRETER)],
        list(map(chr, combining_classes(INTERPRETER))),
        list(map(chr, decompositions(INTERPRETER, compatibility=True))),
        "a \u1100\u1161\u11a7\u11a8\uac00\uac01\u3131\u314f\u0f73\uff76\uff9e\U0001f600",
    ]
    generator = random.Random(form)
    for _ in range(3_000):
        text = "".join(map(generator.choice, generator.choices(pools, k=6)))
        assert normalizer(form, INTERPRETER)(text) == unicodedata.normalize(form, text)


def test_newer_characters_pass_through():
    assert [normalizer("NFKC", version)("\u32ff") for version in ("12.0", "12.1")] == [
        "\u32ff",
        "\u4ee4\u548c",
    ]
    marks = "\u0301\u1df9"
    assert [normalizer("NFD", version)(marks) for version in ("9.0", "10.0")] == [marks, marks[::-1]]


def test_a_composite_may_compose_with_the_character_before_it():
    assert normalizer("NFC", "16.0")("\U00016d63\U00016d68") == "\U00016d6a"


def test_a_long_run_of_marks_is_not_quadratic():
    count = 100_000
    expected = "\u1ea1" + "\u0323" * (count - 1) + "\u0301" * count
    assert normalizer("NFC", "16.0")("a" + "\u0301\u0323" * count) == expected


@pytest.mark.parametrize(("form", "version"), [("nfc", "16.0"), ("NFC", "16")])
def test_bad_arguments_are_refused_at_once(form, version):
    with pytest.raises(ValueError, match=r"'nfc'|'16'"):
        normalizer(form, version)
