"""Text to factors and back."""

import re
from functools import cache

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import tokspec
from support import ROOT, awkward_texts, source
from tokspec.sources.specs import source_of
from tokspec_reference.errors import SpecError, TextError
from tokspec_reference.factors.escaping import escape_lemma, unescape
from tokspec_reference.factors.tokenizer import FactoredTokenizer
from tokspec_reference.vocabulary.tables import numbered

CASE = {"name": "c", "means": "case", "lower": "c0", "capitalized": "c1", "upper": "c2", "lemmas": "cased"}
JOINING = {"name": "s", "means": "joining", "spaced": "s0", "joined": "s1"}
TAGS = {"name": "p", "means": "annotation", "factors": ["pN", "pV"]}
EXAMPLES = list(
    map(yaml.safe_load, re.findall(r"(?s)```yaml\n(.*?)```", (ROOT / "spec/FACTORS.md").read_text()))
)


@cache
def with_groups(name, *names):
    groups = [group for group in (CASE, JOINING, TAGS) if group["name"] in names]
    return source_of(source(name).spec.changed({"factors": {"groups": groups}})).tokenizer


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["example"])
def test_the_normative_examples(example):
    tokenizer, text = tokspec.load(example["spec"], example.get("set")), example["text"]
    ids = tokenizer.encode(text)
    assert tokenizer.factored(text) == tokenizer.decode_factored(ids) == example["factored"]
    assert tokenizer.encode_factored(example["factored"]) == ids == example.get("ids", ids)
    assert tokenizer.decode(ids) == tokenizer.unfactored(example["factored"]) == example.get("decoded", text)


@pytest.mark.parametrize("groups", ["cs", "c", "s", ""])
@pytest.mark.parametrize("name", ["tiny-gpt2", "tiny-sp-bpe", "bytes"])
def test_factors_lose_nothing_on_top_of_a_lossless_model(name, groups):
    plain, tokenizer = source(name).tokenizer, with_groups(name, *groups)
    texts = [text for text in awkward_texts(400, 7) if plain.decode(plain.encode(text)) == text]
    assert len(texts) > 200
    assert [tokenizer.unfactored(tokenizer.factored(text)) for text in texts] == texts


@pytest.mark.parametrize("name", ["tiny-unigram", "tiny-wordpiece", "subword-nmt", "subword-nmt-separate"])
def test_factors_restore_case_and_spacing_on_top_of_other_models(name):
    spec = source(name).spec
    keeps_case = [step for step in spec.written.get("normalize", []) if "lowercase" not in step]
    tokenizer = tokspec.load(name, {"normalize": keeps_case, "factors": {"groups": [CASE, JOINING]}})
    text = "The iPhone tested POSITIVE for COVID-19, didn't it?"
    assert tokenizer.decode(tokenizer.encode(text)) == text
    assert not re.search("[A-Z]", re.sub(r"\\x..", "", tokenizer.factored(text)))


def test_every_character_that_case_could_change_comes_back():
    tokenizer = source("lossless-factors").tokenizer
    letters = [c for c in map(chr, range(0x1F000)) if c.lower() != c or c.upper() != c]
    text = " ".join(f"{c} {c}a A{c} {c}{c}" for c in letters)
    assert tokenizer.decode(tokenizer.encode(text)) == text


@given(st.text(st.one_of(st.sampled_from("\\xu0D8C|#_: "), st.characters(codec="utf-8")), min_size=1))
def test_escapes_are_reversible_and_leave_nothing_reserved(token):
    for lemma in (escape_lemma(token), escape_lemma(token, {token})):
        assert unescape(lemma) == token
        assert not set(lemma) & set("#:_| \t\r\n")
    assert escape_lemma(token, {token}) != token


def test_tokens_that_spell_reserved_names_stay_ordinary():
    changes = {"model": {"kind": "lookup"}, "split": [], "special_tokens": None, "frame": None}
    spec = source("lossless-factors").spec.changed(changes)
    tokenizer = FactoredTokenizer(spec, numbered(["c0", "</s>", "<unk>", "\\x630"]))
    line = r"\x630|c0|s0 \x3C/s>|c0|s0 \x3Cunk>|c0|s0 \x5Cx630|c0|s0"
    assert tokenizer.factored(r"c0 </s> <unk> \x630") == line
    assert tokenizer.unfactored(line) == r"c0 </s> <unk> \x630"


def test_special_tokens_are_found_before_case_is_taken_out():
    tokenizer = source("marian-factors").tokenizer
    assert tokenizer.encode("the<unk>The", "special") == [48, 23, 51]
    assert 23 not in tokenizer.encode("<UNK>", "special") + tokenizer.encode("<unk>")
    assert tokenizer.decode(tokenizer.encode("The", "framed")) == "The"


def test_added_tokens_are_refused_rather_than_ignored():
    with pytest.raises(SpecError, match="not defined for added tokens"):
        tokspec.load("lossless-factors", {"added_tokens": {"<br>": 600}})


def test_annotated_text_comes_back():
    tokenizer, text = with_groups("lossless-factors", *"csp"), r"iPhones|pN a\x7Cb\x20c|pV"
    assert tokenizer.decode(tokenizer.encode(text)) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a", "no factor of the group p"),
        ("a|pNN", "Did you mean pN"),
        ("a|pN|pV", "two factors"),
        ("|pN", "no text"),
    ],
)
def test_faulty_annotations_are_refused(text, message):
    with pytest.raises(TextError, match=message):
        with_groups("lossless-factors", *"csp").encode(text)


@pytest.mark.parametrize("number", [-1, 0, 50, 59, 10**9])
def test_a_number_that_is_no_id_is_refused(number):
    with pytest.raises(TextError, match=f"no token has the id {number}"):
        source("marian-factors").tokenizer.decode([number])


@pytest.mark.parametrize(
    ("name", "groups", "message"),
    [
        ("lossless-factors", [CASE, CASE], "only one group can mean case"),
        ("lossless-factors", [TAGS], "Add a group that means joining"),
        ("lossless-factors", [CASE | {"lower": "x"}], "must start with c"),
        ("lossless-factors", [CASE | {"lower": "c1"}], "named twice"),
        ("lossless-factors", [JOINING, TAGS | {"default": "pX"}], "not one of its factors"),
        ("lossless-factors", [JOINING, TAGS | {"name": "cb", "factors": ["cb0"]}, CASE], "would move cb0"),
        (
            "lossless-factors",
            [JOINING, *(TAGS | {"name": g, "factors": [g]} for g in "ABCDEFGHIJKLMNOPQRSTUVW")],
            "32 bits",
        ),
        ("lossless-factors", [JOINING | {"spacin": "exact"}], "Did you mean spacing"),
        ("marian-factors", [JOINING], "uses the group c"),
        ("marian-factors", [CASE | {"upper": "c3"}, JOINING], "the vocabulary has c0 c1 c2"),
        ("gpt2-pattern", [JOINING], "need a model"),
    ],
)
def test_faulty_groups_are_refused(name, groups, message):
    with pytest.raises(SpecError, match=message):
        tokspec.load(name, {"factors": {"groups": groups}})
