import random
import re
import warnings

import pytest

from random_patterns import random_pattern
from tokspec_reference.errors import PatternError
from tokspec_reference.pattern.matcher import matcher
from tokspec_reference.pattern.parser import parse, parse_class
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.semantics import DIALECTS, Semantics

PLAIN = Semantics("16.0")

MALFORMED = {
    "a)": "at character 2 of the pattern, near `a)`: this ) closes nothing",
    "(a": "this group is never closed",
    "[a": "this class is never closed",
    "*a": "nothing to repeat",
    "a{3,2}": "a count must run upwards",
    "a{100001}": "to at most 100,000",
    "[b-a]": "runs backwards",
    r"[a-\d]": "ends in a class",
    "a\\": "ends in a backslash",
    r"\x{D800}": "U+D800 is not a character",
    r"\x{110000}": "U+110000 is not a character",
    "a\ud800": "U+D800 is not a character",
    "[a-\udfff]": "U+DFFF is not a character",
    r"\p{L": "property is not complete",
    r"\p{Leter}": "there is no property Leter. Did you mean",
    "{digit}": "{digit} is unknown",
    "(" * 41 + ")" * 41: "groups are nested more than 40 deep",
    "[" * 42 + "a" + "]" * 42: "classes are nested more than 40 deep",
    "a" * 500_001: "at most 500,000 characters",
    "a" * 50_000: "at most 50,000 parts",
    "|" * 50_000: "at most 50,000 parts",
    "." * 1001: "at most 1,000 large classes",
    "[" + r"\pL" * 1001 + "]": "at most 1,000 large classes",
}
UNDEFINED = {
    r"(a)\1": "a backreference",
    "(?P=a)": "a backreference",
    r"\0": "an octal escape",
    r"\g<1>": "a subexpression call",
    r"\G": r"the anchor \G",
    r"\Z": r"the anchor \Z",
    r"\K": "the match reset",
    r"\X": "the grapheme escape",
    r"\R": "the line-break escape",
    r"\h": "horizontal space",
    r"\Qa\E": "quoting",
    r"\<": "a word edge",
    r"\q": r"the escape \q",
    "[[:alpha:]]": "a POSIX class",
    r"[\w--[a]]": "class difference",
    r"(?i)\p{Lu}": "a property under (?i)",
    "(?#a)": "a comment group",
    "(?(1)a)": "a conditional",
    "(?|a)": "a branch reset",
    "(?~a)": "an absence group",
    "(?R)": "recursion",
    "(*SKIP)": "a backtracking verb",
    "a(?i)b": "a flag in the middle",
    "(?s:.)": "a flag other than i",
    "(?'a'b)": "this kind of group",
    "(a?)*": "a repeat of something that can be empty",
    "a{2}{3}": "a repeat directly after a repeat",
}
SLOW = [
    "(a+)+b",
    "(a|a)*b",
    "(a|aa)+$",
    r"(\w+\s?)+\b!",
    "a*a*a*a*a*b",
    "a*?a*?b",
    ".*a.*b",
    "a?" * 30 + "a" * 30,
    "(a|a){40}b",
    "(a{1,30}){1,30}b",
    "(|)" * 40 + "b",
    "(?=(a+)+b)",
    "(?>(a+)+b)",
    "(?<=b(a|a){30})",
    "[ab]*(?<=c[ab]*)x",
    "a*(?=a*b)",
    "x|(?:y(a+)+b)?",
    "(?i)(a|A)*b",
]
# One of each kind that published tokenizers use.
QUICK = [
    r"<\|start\|>|'s|[\p{L}]+|[\p{N}]|[^\s\p{L}\p{N}]+",
    r"[^\r\n\p{L}\p{N}]?+\p{L}+| ?[^\s\p{L}\p{N}]++[\r\n]*|\s*[\r\n]+|\s+(?!\S)",
    r"\p{Han}+|\P{L}?[\p{Lu}\p{Lo}\p{M}&&[^\p{Han}]]*[\p{Ll}\p{Lo}\p{M}&&[^\p{Han}]]+(?i:'s|'re)?",
    r"((?=\p{L})[^a-z])*((?=\p{L})[^A-Z])+|((?=\p{L})[^a-z])+((?=\p{L})[^A-Z])*",
    r" ?(?:(?!\p{Han})\p{L}\p{M}*)+(?: (?:(?!\p{Han})\p{L}\p{M}*)+)*",
    r" ?[^(\s|[.,!?。])]+",
    r"\s+$",
    r"(?=(\d{3})+(?!\d))",
    r"\d{1,3}(?=(?:\d{3})*\b)",
    r"\p{N}{1,510}(?=(?>\p{N}{510})*(?:\P{N}|$))",
    r"\s{512}(?!\S)|\s{64}(?!\S)|\s{1,2}(?!\S)",
    r"<slot:[0-9]+>|IMG(A|B|C){1,4}Z|(\t|    |  )",
    r"[\w.+-]+@[\w-]+\.[\w.]+|\d+(?:[.,]\d+)*%?|\w+(?:[-']\w+)*",
    "(a+)+",
    r"(?:\w++\s?)+!",
    "a{1,100000}",
]


def brief(value):
    return ascii(value[:24])


@pytest.mark.parametrize(("pattern", "message"), MALFORMED.items(), ids=brief)
def test_a_malformed_pattern_is_explained(pattern, message):
    with pytest.raises(PatternError, match=re.escape(message)):
        parse(pattern, PLAIN)


@pytest.mark.parametrize(("pattern", "name"), UNDEFINED.items(), ids=brief)
def test_what_the_spec_does_not_define_is_refused_by_name(pattern, name):
    with pytest.raises(PatternError, match=re.escape(name) + ".* is not defined by the spec"):
        parse(pattern, PLAIN)


@pytest.mark.parametrize("pattern", ["(?i)ss", "(?i)ß"])
def test_full_case_folding_is_refused_where_it_changes_lengths(pattern):
    with pytest.raises(PatternError, match="full case folding of ß to ss"):
        parse(pattern, Semantics("16.0", case_folding="full"))


def test_fields_that_do_not_fit_the_pattern():
    with pytest.raises(PatternError, match="not a single character class"):
        parse_class("ab", PLAIN)
    with pytest.raises(PatternError, match="at most 100 entries"):
        parse("a", Semantics("16.0", read_as=(("b", "a"),) * 101))
    with pytest.raises(PatternError, match="digit_group is set"):
        build_pattern({"pattern": "a", "digit_group": 3})
    with pytest.raises(PatternError, match="Add `contractions"):
        build_pattern({"pattern": "{contractions}"})


@pytest.mark.parametrize("pattern", SLOW, ids=brief)
def test_backtracking_is_refused(pattern):
    with pytest.raises(PatternError, match=r"the branch `.*` could backtrack .* more than 64 ways"):
        parse(pattern, PLAIN)


@pytest.mark.parametrize(
    ("pattern", "message"),
    [("((a{1000}){1000}){1000}", "over 100,000 parts"), ("[ab]*a[ab]{20}c", "200,000 steps did not show")],
)
def test_a_pattern_too_large_to_check_is_refused(pattern, message):
    with pytest.raises(PatternError, match=message):
        parse(pattern, PLAIN)


@pytest.mark.parametrize("dialect", ["fancy-regex", "oniguruma"])
@pytest.mark.parametrize("pattern", QUICK, ids=brief)
def test_real_kinds_of_pattern_are_accepted(pattern, dialect):
    assert parse(pattern, Semantics("16.0", **DIALECTS[dialect])).source == pattern


def fuzzed(chooser):
    parts = [
        *"()[]{}|\\^$.*+?-&~,:<>=!#0129aisßpPxuU\n\0\ud800😀",
        "(?",
        "(?i)",
        "(?<=",
        r"\p{",
        "L}",
        "&&",
        "{2,}",
    ]
    parts += [r"\b", r"\w", r"\x{", "[^", "{0}", "{,3}", r"\p{Han}", r"\p{sc=", "(?>", "(?:)"]
    pattern = list(random_pattern(chooser)) if chooser.random() < 0.5 else []
    for _ in range(chooser.randint(1, 2 if pattern else 7)):
        pattern.insert(chooser.randint(0, len(pattern)), chooser.choice(parts))
    return "".join(pattern)


def test_any_string_is_either_refused_or_runs(seed=0, count=600):
    chooser, accepted = random.Random(seed), 0
    for _ in range(count):
        pattern = fuzzed(chooser)
        try:
            tree = parse(pattern, Semantics("16.0", **chooser.choice(list(DIALECTS.values())))).tree
        except PatternError:
            continue
        accepted += 1
        with warnings.catch_warnings(action="error"):
            for text in ("ab a\n", "é😀 a"):
                assert all(part in text for part in matcher(tree).matches(text)), pattern
    assert accepted > count // 5
