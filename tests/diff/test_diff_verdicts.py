import json

import pytest

from support import run_tokspec, source
from tokspec.diff.compare import compare
from tokspec.sources.specs import open_source, source_of
from tokspec_reference.spec import spec_from_fields

GPT2 = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
R50K = r"'(?:[sdmt]|ll|ve|re)| ?\p{L}++| ?\p{N}++| ?[^\s\p{L}\p{N}]++|\s++$|\s+(?!\S)|\s"
LLAMA3 = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
WORDS = r"\w+|[^\w\s]+"
CL100K = open_source("cl100k_base").spec["split"][0]
O200K = open_source("o200k_base").spec["split"][0]


def splitter(*steps, **fields):
    steps = [{"pattern": step} if isinstance(step, str) else step for step in steps]
    fields = {"tokspec": 1, "name": "test", "unicode": {"version": "16.0"}, "split": steps} | fields
    return source_of(spec_from_fields(fields))


def changed(name, **changes):
    overrides = {key.replace("__", "."): value for key, value in changes.items()}
    return compare(open_source(name), open_source(name, overrides))


@pytest.mark.parametrize(
    ("first", "second", "witness"),
    [
        ([GPT2], [R50K], None),
        ([LLAMA3], [CL100K], "\n "),
        ([CL100K], [CL100K | {"dialect": "oniguruma"}], "0000"),
        ([O200K], [O200K | {"pattern": O200K["pattern"].replace("/", "")}], "!\n/"),
        # The matches differ, but what is left over makes up for it.
        ([GPT2], [GPT2.removesuffix(r"|\s+")], None),
        ([r"\d+"], [r"\D+"], None),
        ([WORDS, {"pattern": r"\s", "matches": "drop"}], [{"pattern": WORDS, "unmatched": "drop"}], None),
        (["a{1,2100}"], ["a+"], "a" * 2101),
        ([r"\d+", r"\d{1,3}"], [r"\d{1,3}"], None),
        ([r"\d+", r"(?=(\d{3})+(?!\d))"], [r"\d{1,3}(?=(?:\d{3})*(?!\d))"], None),
        ([r"\d+", r"(?=(\d{3})+(?!\d))"], [r"\d{1,3}"], "0000"),
        ([r"\p{N}", GPT2], [GPT2, r"\p{N}"], "  0"),
        ([r"\b"], [r"\w+"], None),
        ([], [r"[\s\S]+"], None),
        ([r"[a-z]+"], [{"pattern": r"[a-z]+", "unicode": {"version": "9.0"}}], None),
        ([r"(?<=\ba)b", r"\d+"], [r"(?<=\ba)b", r"\D+"], None),
        ([{"show_bytes": True}, "a+"], [{"show_bytes": True}, "aa*"], None),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_splitters(first, second, witness):
    comparison = compare(splitter(*first), splitter(*second))
    assert comparison.verdict == ("same" if witness is None else "differ")
    if witness is not None:
        assert (comparison.witness.text, comparison.is_shortest) == (witness, True)


def test_a_unicode_version_shows_in_two_characters():
    comparison = changed("gpt2-pattern", unicode__version="15.0")
    assert (comparison.witness.text, comparison.is_shortest) == ("a\u1c89", True)


def test_cuts_in_other_places_that_leave_the_same_pieces_are_no_witness():
    first, second = ({"pattern": pattern, "unmatched": "drop"} for pattern in ("a(?=a)", "(?<=a)a"))
    comparison = compare(splitter(first), splitter(second))
    assert (comparison.verdict, comparison.split_witness) == ("undecided", None)
    assert comparison.texts_tried > 1000


def test_a_pattern_beyond_reach_is_sampled_and_never_proved():
    same = compare(splitter(r"(?<=\ba)a"), splitter(r"(?<=\ba)a{1}"))
    assert same.verdict == "undecided"
    assert "a lookbehind holds" in same.stages[1].detail
    assert compare(splitter(r"(?<=\ba)a"), splitter(r"(?<=a)a")).verdict == "differ"


def test_a_difference_that_normalizing_hides_is_no_witness():
    lowered = {"normalize": [{"lowercase": "context-free"}]}
    assert compare(splitter("[aA]", **lowered), splitter("a", **lowered)).verdict == "undecided"


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        ({"substitute": {" ": "_"}}, {"replace": "[ ]", "with": "_"}, "same"),
        ({"replace": " {2,}", "with": " "}, {"replace": "  +", "with": " "}, "same"),
        ({"replace": " {2,}", "with": " "}, {"replace": " {3,}", "with": " "}, "differ"),
        ({"replace": "a*", "with": "x"}, {"replace": "a+", "with": "x"}, "differ"),
        ({"form": "NFC"}, {"form": "NFKC"}, "differ"),
        (
            {"lowercase": "context-free"},
            {"lowercase": "context-free", "unicode": {"version": "15.0"}},
            "differ",
        ),
    ],
)
def test_normalizers(first, second, verdict):
    assert compare(splitter(normalize=[first]), splitter(normalize=[second])).verdict == verdict


def test_substitute_is_literal_even_where_patterns_read_characters_as_others():
    unicode = {"version": "16.0", "read_as": [{"characters": "b", "like": "a"}]}
    first, second = ({"substitute": {"a": "x"}}, {"replace": "a", "with": "x"})
    comparison = compare(*(splitter(normalize=[step], unicode=unicode) for step in (first, second)))
    assert comparison.witness.text == "b"


@pytest.mark.parametrize(
    ("name", "changes", "stage", "shows", "mode"),
    [
        ("tiny-bpe", {"split__digit_group": 2}, "split", "ids", "plain"),
        ("tiny-bpe", {"model__ties": "rightmost"}, "model", "ids", "plain"),
        ("tiny-bpe", {"frame__after": [1]}, "frame", "ids", "framed"),
        ("tiny-bpe", {"added_tokens": {"cat": 5}}, "added tokens", "ids", "plain"),
        ("tiny-bpe", {"special_tokens__<x>": 9999}, "added tokens", "ids", "special"),
        ("tiny-bpe", {"normalize": [{"form": "NFD"}]}, "normalize", "ids", "plain"),
        ("tiny-wordpiece", {"model__max_characters": 3}, "model", "ids", "plain"),
        ("tiny-wordpiece", {"decode__steps": []}, "decode", "decoding", "framed"),
        ("tiny-unigram", {"model__fuse_unknown": False}, "model", "ids", "plain"),
    ],
)
def test_each_stage_is_named_and_shown(name, changes, stage, shows, mode):
    comparison = changed(name, **changes)
    assert next(found.name for found in comparison.stages if not found.is_same) == stage
    assert (comparison.witness.shows, comparison.witness.mode) == (shows, mode)
    assert comparison.witness.first != comparison.witness.second


def test_decoding_can_differ_on_ids_that_no_text_gives():
    witness = changed("bytes", decode__invalid_utf8="ignore").witness
    assert (witness.text, witness.ids, witness.first, witness.second) == (None, [128], "\ufffd", "")


def test_splits_that_differ_where_ids_cannot_show_it_are_undecided():
    comparison = changed("bytes", split=[{"pattern": "a"}])
    assert (comparison.verdict, comparison.split_witness.text) == ("undecided", "aa")


def test_the_vocabulary_leads_to_a_text_whose_ids_differ():
    comparison = compare(source("gpt2"), open_source("gpt2", {"unicode.version": "15.0"}))
    assert (comparison.witness.text, comparison.witness.first[-1]) == ("\u1c89's", 338)


def test_the_command(tmp_path):
    same = run_tokspec("diff", "gpt2-pattern", "tiny-gpt2")
    assert (same.returncode, same.stdout.split(" give ")[1][:15]) == (0, "the same pieces")
    differ = run_tokspec(
        "diff", "gpt2-pattern", "gpt2-pattern", "--set", "split.digit_group=3", "--format", "json"
    )
    answer = json.loads(differ.stdout)
    assert (differ.returncode, answer["verdict"], answer["witness"]) == (1, "differ", "0000")
    assert answer["difference"]["second"] == ["000", "0"]
    undecided = run_tokspec("diff", "bytes", "bytes", "--set", "split=[{pattern: a}]")
    assert undecided.returncode == 2
    assert "Their pieces do differ" in undecided.stdout
