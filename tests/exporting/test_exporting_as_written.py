"""What an engine is given when the publisher has no file for it."""

import json
import random
from itertools import product

import pytest

from support import awkward_texts, source
from tokspec.sources.specs import source_of
from tokspec_adapters.engine import parse_engine
from tokspec_adapters.importers import tokenizer_json
from tokspec_adapters.session import Session
from tokspec_adapters.writers import tiktoken_file, write_as_written
from tokspec_adapters.writers.merges import merge_list
from tokspec_reference.byte_display import ALPHABET
from tokspec_reference.errors import UnsupportedError
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.vocabulary.tables import numbered

TEXTS = awkward_texts(150, extra=["<s>", "<|endoftext|>", " " * 20])
BERT_FLAGS = {"clean_text": True, "handle_chinese_chars": True, "strip_accents": False, "lowercase": False}


def ids_on(engine, found, texts):
    pytest.importorskip(engine)
    with Session(parse_engine(engine), found) as session:
        assert session.given == "the spec as written"
        return session.ask("encode", "plain", texts)


@pytest.mark.tokenizers_1
@pytest.mark.parametrize(
    ("name", "engine"),
    [
        *product(["bytes", "tiny-gpt2"], ["tokenizers", "tiktoken"]),
        *product(["characters", "subword-nmt", "tiny-sp-bpe"], ["tokenizers"]),
        *product(["bytes", "tiny-sp-bpe", "tiny-unigram"], ["sentencepiece"]),
        ("tiny-bpe", "tiktoken"),
    ],
)
def test_the_writer_causes_no_divergence(name, engine):
    assert ids_on(engine, source(name), TEXTS) == list(map(source(name).tokenizer.encode, TEXTS))


@pytest.mark.tokenizers_1
def test_the_pattern_goes_untranslated():
    found = source("cl100k_base")
    assert found.tokenizer.encode("1234567") == [4513, 10961, 22]
    assert ids_on("tokenizers", found, ["1234567"]) != [[4513, 10961, 22]]


def test_what_an_engine_fixes_is_left_to_be_found():
    keeping = source_of(source("bytes").spec.changed({"split": [{"pattern": "a+", "unmatched": "keep"}]}))
    assert ids_on("tiktoken", keeping, ["ab"]) == [[97]]
    assert ids_on("sentencepiece", source("characters"), ["\ue000\ue001"]) == [[0]]


@pytest.mark.parametrize("seed", range(30))
def test_derived_merges_give_the_ids_of_any_ranks(seed):
    chooser = random.Random(seed)
    longer = ["".join(letters) for size in (2, 3, 4) for letters in product("ab", repeat=size)]
    vocabulary = numbered(["a", "b", *chooser.sample(longer, 14)])
    spec = source("tiny-bpe").spec.changed({"model.whole_piece_lookup": False, "special_tokens": {}})
    vocabulary.merges = merge_list(spec["model"], vocabulary)
    by_rank, by_list = (
        Tokenizer(spec.changed({"model.merge_order": o}), vocabulary) for o in ("rank", "list")
    )
    for text in map("".join, product("ab", repeat=8)):
        assert by_list.encode(text) == by_rank.encode(text)


@pytest.mark.parametrize(
    ("tokens", "merges", "reason"),
    [
        ([*ALPHABET, "ab", "bc"], [("b", "c"), ("a", "b")], "in the order of ids"),
        ([*ALPHABET, "ab", "bc", "abc"], [("a", "b"), ("b", "c"), ("a", "bc")], "halves of 'abc'"),
        (list(ALPHABET[1:]), [], "0x00 has none"),
    ],
)
def test_ranks_refuse_a_merge_list_that_they_cannot_hold(tokens, merges, reason):
    vocabulary = numbered(tokens)
    vocabulary.merges = merges
    with pytest.raises(UnsupportedError, match=reason):
        tiktoken_file.write(Tokenizer(source("tiny-gpt2").spec, vocabulary))


@pytest.mark.parametrize(
    ("name", "format_name", "reason"),
    [
        ("unicode-words", "tokenizer-json", "Unicode's words"),
        ("subword-nmt-separate", "tokenizer-json", "unit of its own"),
        ("marian-factors", "tokenizer-json", "no factors"),
        ("tiny-gpt2", "sentencepiece", "no split steps"),
        ("code-points", "sentencepiece", r"U\+0000"),
    ],
)
def test_what_a_format_cannot_express_is_unsupported(name, format_name, reason):
    with pytest.raises(UnsupportedError, match=reason):
        write_as_written(format_name, source(name).tokenizer)


@pytest.mark.tokenizers_0
@pytest.mark.parametrize(
    ("stage", "component"),
    [
        ("normalizer", {"type": "StripAccents"}),
        ("normalizer", {"type": "BertNormalizer", **BERT_FLAGS}),
        ("normalizer", {"type": "BertNormalizer", **BERT_FLAGS, "lowercase": True, "strip_accents": True}),
        ("pre_tokenizer", {"type": "BertPreTokenizer"}),
        ("pre_tokenizer", {"type": "Whitespace"}),
        ("pre_tokenizer", {"type": "Digits", "individual_digits": True}),
        ("pre_tokenizer", {"type": "Punctuation", "behavior": "Removed"}),
    ],
)
def test_a_component_with_its_own_tables_is_written_as_itself(stage, component):
    fields = tokenizer_json.convert(
        {"model": {"type": "BPE", "vocab": {"a": 0}, "merges": []}, stage: component}
    ).fields
    steps = {key: fields.get(key, []) for key in ("normalize", "split")}
    found = source_of(source("tiny-wordpiece").spec.changed(steps))
    assert json.loads(write_as_written("tokenizer-json", found.tokenizer))[stage] == component
    texts = [f"a{character}a" for character in "\u0890\u061d\u1ac0\u07fd²\U00011de0"]
    assert ids_on("tokenizers", found, texts) == list(map(found.tokenizer.encode, texts))
