import random
from pathlib import Path

import pytest
import regex

from tokspec_reference.unicode.segmentation import graphemes, word_segments
from tokspec_reference.unicode.tables import VERSIONS

OFFICIAL = Path("/usr/share/unicode/auxiliary")
BREAK, NO_BREAK = "\xf7", "\xd7"
FLAG = "\U0001f1eb\U0001f1f7"
# A character of each kind that a grapheme rule names.
KINDS = (
    "a \r\n\x01\u0301\u200c\u200d\u0600\u0903\u1100\u1161\u11a8\uac00\uac01\u0915\u094d\u093c\u1cf5"
    "\u2764\U0001f1eb\U0001f466\U0001f3fb"
)


@pytest.mark.parametrize(
    ("name", "segment"), [("GraphemeBreakTest", graphemes), ("WordBreakTest", word_segments)]
)
def test_official_cases(name, segment):
    path = OFFICIAL / f"{name}.txt"
    if not path.exists():
        pytest.skip("Debian's unicode-data package is not installed")
    lines = path.read_text(encoding="utf-8").splitlines()
    version = lines[0].removeprefix(f"# {name}-").removesuffix(".0.txt")
    cases = [line.partition("#")[0].split(BREAK)[1:-1] for line in lines if line.startswith(BREAK)]
    assert len(cases) > 500
    for case in cases:
        expected = ["".join(chr(int(part, 16)) for part in segment.split(NO_BREAK)) for segment in case]
        assert segment("".join(expected), version) == expected


def test_graphemes_agree_with_regex():
    if not regex.match(r"\X\Z", "\u1cf5\u0915"):
        pytest.skip("the installed regex does not have the rules of Unicode 18.0")
    generator = random.Random(0)
    for _ in range(10_000):
        text = "".join(generator.choices(generator.sample(KINDS, 4), k=7))
        assert graphemes(text, "18.0") == regex.findall(r"\X", text)


@pytest.mark.parametrize(
    ("segment", "text", "version", "count_before", "count"),
    [
        pytest.param(graphemes, FLAG * 2, "9.0", 1, 2, id="flags-pair-up"),
        pytest.param(graphemes, "\U0001f466\U0001f3fb", "9.0", 2, 1, id="modifier-joins-emoji"),
        pytest.param(graphemes, "a\U0001f3fb", "11.0", 2, 1, id="modifier-joins-anything"),
        pytest.param(graphemes, "a\u200d\u2764", "11.0", 1, 2, id="joiner-needs-a-pictograph-before"),
        pytest.param(graphemes, "\u0915\u094d\u0937", "15.1", 2, 1, id="conjunct"),
        pytest.param(graphemes, "\u0915\u094d\u0bbe\u0937", "16.0", 2, 1, id="conjunct-over-any-extend"),
        pytest.param(graphemes, "\u1780\u17d2\u1780", "17.0", 2, 1, id="khmer-conjunct"),
        pytest.param(graphemes, "a\u094d\u0937", "18.0", 2, 1, id="linker-needs-no-consonant-before"),
        pytest.param(word_segments, FLAG * 2, "9.0", 1, 2, id="word-flags-pair-up"),
        pytest.param(word_segments, "\U0001f466\U0001f3fb", "9.0", 2, 1, id="word-modifier-joins-emoji"),
        pytest.param(word_segments, "a\u200d\u2764", "9.0", 2, 1, id="word-joiner"),
        pytest.param(word_segments, "a  b", "11.0", 4, 3, id="spaces-stay-together"),
    ],
)
def test_rules_change_with_the_version(segment, text, version, count_before, count):
    before = VERSIONS[VERSIONS.index(version) - 1]
    assert (len(segment(text, before)), len(segment(text, version))) == (count_before, count)


def test_words():
    assert word_segments("didn't pay 3.50\u4f4e\u30b3\u30b9\u30c8", "16.0") == [
        *("didn't", " ", "pay", " ", "3.50"),
        *("\u4f4e", "\u30b3\u30b9\u30c8"),
    ]


@pytest.mark.parametrize("segment", [graphemes, word_segments])
@pytest.mark.parametrize("version", ["8.0", "10.0", "17.0", "18.0"])
def test_segments_join_back_to_the_text(segment, version):
    assert segment("", version) == []
    text = "".join(random.Random(version).choices(KINDS + "1'.,_\u05d0\u30a2", k=5_000))
    segments = segment(text, version)
    assert all(segments)
    assert "".join(segments) == text


@pytest.mark.parametrize("segment", [graphemes, word_segments])
@pytest.mark.parametrize(
    "unit", ["a", "\u0301", "\u094d", "\u1100", "\u0600", "\u2764\u200d", "\u0915\u094d"]
)
def test_long_runs_are_not_quadratic(segment, unit):
    text = "\u0915" + unit * 50_000 + "\n"
    assert "".join(segment(text, "17.0")) == text
