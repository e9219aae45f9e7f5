import random

import pytest
import regex

from random_patterns import RULES, SEMANTICS, random_pattern, spans_by_regex, step, texts_up_to
from support import awkward_texts
from tokspec_reference.pattern.matcher import matcher
from tokspec_reference.pattern.parser import parse
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.semantics import DIALECTS, Semantics

TEXTS = texts_up_to(4)


@pytest.mark.parametrize("seed", range(3))
def test_random_patterns_match_as_on_regex(seed):
    chooser = random.Random(seed)
    for _ in range(50):
        pattern = random_pattern(chooser)
        ours, cut = matcher(parse(pattern, SEMANTICS).tree), step(pattern, chooser.choice(RULES))
        for text in [*chooser.sample(TEXTS, 25), *("".join(chooser.sample(TEXTS, 3)) for _ in range(5))]:
            text = text.replace("b", chooser.choice("bbé𝐀"))
            spans = spans_by_regex(pattern, text)
            assert ours.spans(text) == spans, (pattern, text)
            assert ours.matches(text) == [text[start:end] for start, end in spans if start < end]
            assert cut.pieces(text) == [text[start:end] for start, end in cut.spans(text)], (pattern, text)


@pytest.mark.parametrize(
    "pattern",
    [
        r" ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+",
        r"[\p{Lu}\p{M}]*\p{Ll}+(?i:'s|'ll)?|\P{L}",
        r"\p{Han}+|\b\w|[\U0001F600-\U0001F64F]",
    ],
)
def test_classes_match_as_on_regex(pattern):
    ours = matcher(parse(pattern, Semantics("18.0", **DIALECTS["python-regex"])).tree)
    for text in awkward_texts(400):
        assert ours.matches(text) == regex.findall(pattern, text), text


@pytest.mark.parametrize(
    ("dialect", "pattern", "text", "matches"),
    [
        ("fancy-regex", r"\d{1,2}+", "123", ["12", "3"]),
        ("oniguruma", r"\d{1,2}+", "123", ["123"]),
        ("oniguruma", r"a{2}?b", "b aab", ["b", "aab"]),
        ("fancy-regex", r".$", "a\nb\n", []),
        ("python-re", r".$", "a\nb\n", ["b"]),
        ("oniguruma", r".$", "a\nb\n", ["a", "b"]),
        ("oniguruma", r"^.", "a\nb", ["a", "b"]),
        ("javascript", r".+", "a\rb", ["a", "b"]),
        ("fancy-regex", r"[a-c&&[^b]]", "abc", ["a", "c"]),
        ("python-re", r"[a[b]]", "a] b", ["a]"]),
        ("fancy-regex", r"(?i)s", "Sſ", ["S", "ſ"]),
        ("fancy-regex", r"[]a]\x41\u0042\x{43}{", "]ABC{", ["]ABC{"]),
    ],
)
def test_each_dialect_reads_its_own_way(dialect, pattern, text, matches):
    assert matcher(parse(pattern, Semantics("16.0", **DIALECTS[dialect])).tree).matches(text) == matches


def test_characters_can_be_read_as_others():
    semantics = Semantics("16.0", read_as=(("[_é]", "a"), ("[b]", "!")))
    assert matcher(parse("[a-z]+|b|é", semantics).tree).matches("a_ébc") == ["a_é", "c"]


def test_fields_build_the_pattern():
    fields = {
        "pattern": "{contractions}|{digits}+",
        "contractions": {"list": ["'s", "a.b"]},
        "digit_group": 3,
    }
    assert build_pattern(fields) == r"'s|a\.b|\p{N}{1,3}+"
