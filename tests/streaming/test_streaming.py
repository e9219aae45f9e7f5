import random
from contextlib import suppress

import pytest

from support import awkward_texts, source
from tokspec_adapters.engine import parse_engine
from tokspec_adapters.session import Session
from tokspec_reference.errors import TextError, TokspecError
from tokspec_reference.spec import spec_from_fields
from tokspec_reference.streaming import StreamDecoder
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.vocabulary.tables import numbered

GREEK = "Η έκθεση έφτασε αργά."
POLICIES = ["replace", "replace-each-byte", "replace-whole-run", "ignore", "error"]
BYTES = [0x20, 0x61, 0x80, 0x9F, 0xA9, 0xBF, 0xC3, 0xE0, 0xE2, 0xED, 0xF0, 0xF4, 0xFF]
TOKENS = ["", "a", "b", "ab", " ", "  a", "▁", "▁a", "##a", "##", "a</w>", "\n", "Ã", "©", "<0x", "61>"]
TOKENS += [f"<0x{byte:02X}>" for byte in BYTES]
PATTERNS = [
    r"\A ",
    r" {1,2}\z",
    r"\A +| +\z",
    "a+",
    "a*",
    "",
    r"\ba",
    "(?<=ab)a",
    "a(?=b )",
    "^a",
    "a$",
    r"\A",
    ".",
]
STEPS = [
    {"bytes": "display"},
    *[{"bytes": "fallback"}, {"join": ""}] * 4,
    {"join": " "},
    {"continuation": "##"},
    {"strip_start": "▁"},
    {"strip_start": "ab"},
    {"strip_start": "▁", "repeat": True},
    {"drop": "empty"},
    {"drop": "repeated"},
    {"substitute": {"▁": " "}},
    {"substitute": {"aba": "b", "</w>": " ", "  ": ""}},
    {"character_map": "none", "collapse_spaces": True},
    *({"replace": pattern, "with": "_"} for pattern in PATTERNS),
    {"replace": "^a|a$", "with": "_", "regex": {"caret": "line-start", "dollar": "line-end"}},
    {"replace": "a$", "regex": {"dollar": "final-newline"}},
]


def chunks(tokenizer, ids):
    stream = StreamDecoder(tokenizer)
    return [*map(stream.step, ids), stream.finish()]


def with_decode(**decode):
    fields = {
        "tokspec": 1,
        "name": "t",
        "unicode": {"version": "16.0"},
        "model": {"kind": "lookup"},
        "fit": {},
    }
    return Tokenizer(spec_from_fields(fields).changed({"decode": decode}, trusted=True), numbered(TOKENS))


def bytes_with(policy):
    return Tokenizer(source("bytes").spec.changed({"decode.invalid_utf8": policy}))


def outcome(function, *arguments):
    with suppress(TextError):
        return "".join(function(*arguments))
    return None


def test_every_pipeline_streams_to_its_whole_decode():
    chooser = random.Random(0)
    for _ in range(700):
        steps = [dict(step) for step in chooser.choices(STEPS, k=chooser.randint(0, 4))]
        for step in steps:
            if step.keys() & {"replace", "substitute"} and chooser.random() < 0.4:
                step["tokens"] = chooser.choice(["first", "last", "not-first", "not-last"])
        tokenizer = with_decode(steps=steps, invalid_utf8=chooser.choice(POLICIES))
        for _ in range(25):
            ids = chooser.choices(range(chooser.choice([6, 12, len(TOKENS)])), k=chooser.randint(0, 8))
            assert outcome(chunks, tokenizer, ids) == outcome(tokenizer.decode, ids), (steps, ids)


@pytest.mark.parametrize("policy", POLICIES)
def test_any_bytes_stream_to_their_whole_decode(policy):
    tokenizer, chooser = bytes_with(policy), random.Random(1)
    for _ in range(2000):
        ids = chooser.choices(BYTES, k=chooser.randint(0, 6))
        assert outcome(chunks, tokenizer, ids) == outcome(tokenizer.decode, ids), ids


@pytest.mark.parametrize(
    "name",
    [
        "code-points",
        "subword-nmt",
        "tiny-bpe",
        "tiny-sp-bpe",
        "tiny-unigram",
        "tiny-wordpiece",
        "lossless-factors",
    ],
)
def test_catalogue_specs_stream_to_their_whole_decode(name):
    tokenizer = source(name).tokenizer
    for text in awkward_texts(150):
        ids = tokenizer.encode(text, "framed")
        assert "".join(chunks(tokenizer, ids)) == tokenizer.decode(ids)


@pytest.mark.parametrize(("policy", "text"), [("replace", "\ufffd"), ("ignore", ""), ("error", None)])
@pytest.mark.parametrize("half", [195, 169])
def test_half_a_character_follows_the_policy(policy, text, half):
    tokenizer = bytes_with(policy)
    assert outcome(tokenizer.decode, [half]) == outcome(chunks, tokenizer, [half]) == text
    assert chunks(tokenizer, [195, 169]) == ["", "é", ""]


def test_17_of_38_greek_prefixes_end_inside_a_letter():
    tokenizer = source("bytes").tokenizer
    ids = tokenizer.encode(GREEK)
    assert (len(GREEK), len(ids)) == (21, 38)
    assert sum(tokenizer.decode(ids[:end]).endswith("\ufffd") for end in range(1, 39)) == 17
    assert chunks(tokenizer, ids)[:-1].count("") == 17


def test_bytes_that_cannot_become_a_character_are_not_held():
    assert chunks(bytes_with("replace"), [0xED, 0xA0, 0xFF]) == ["", "\ufffd\ufffd", "\ufffd", ""]


@pytest.mark.parametrize(
    ("steps", "tokens", "expected"),
    [
        (
            [{"substitute": {"▁": " "}}, {"bytes": "fallback"}, {"join": ""}, {"replace": r"\A "}],
            ["▁a", "▁", "<0xC3>", "<0xA9>", "<0x61>"],
            ["a", " ", "", "é", "a", ""],
        ),
        (
            [
                {"substitute": {"</w>": " "}, "tokens": "not-last"},
                {"substitute": {"</w>": ""}, "tokens": "last"},
            ],
            ["a</w>", "b", "a</w>"],
            ["a", " b", "a", ""],
        ),
        (
            [{"join": ""}, {"substitute": {"ab": "_"}}],
            ["b", "a", "a", "b", "a"],
            ["b", "", "a", "_", "", "a"],
        ),
        ([{"continuation": "##"}], ["a", "##a", "b"], ["a", "a", " b", ""]),
    ],
)
def test_text_comes_out_as_soon_as_it_is_certain(steps, tokens, expected):
    assert chunks(with_decode(steps=steps), map(TOKENS.index, tokens)) == expected


def test_misuse_is_refused():
    stream = StreamDecoder(source("bytes").tokenizer)
    with pytest.raises(TextError, match="no token has the id 256"):
        stream.step(256)
    assert stream.finish() == ""
    with pytest.raises(TokspecError, match="finished"):
        stream.step(97)


@pytest.mark.tokenizers_1
def test_the_streaming_decoder_of_tokenizers_gives_the_same_chunks():
    pytest.importorskip("tokenizers")
    tiny = source("tiny-gpt2")
    inputs = [tiny.tokenizer.encode(text) for text in (GREEK, "café ☃", "👍🏽 ok")]
    with Session(parse_engine("tokenizers"), tiny) as session:
        answers = session.ask("stream", "plain", inputs)
    assert list(map("".join, answers)) == ["".join(chunks(tiny.tokenizer, ids)) for ids in inputs]
