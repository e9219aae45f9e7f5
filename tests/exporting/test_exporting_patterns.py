"""Translated patterns, on the engines that must read them."""

import random

import pytest

from random_patterns import RULES, random_pattern, texts_up_to
from support import awkward_texts, source
from tokspec.exporting import tiktoken as to_tiktoken
from tokspec.exporting import tokenizers as to_tokenizers
from tokspec.exporting.dialects import FANCY_REGEX, ONIGURUMA, translate
from tokspec.sources.specs import source_of
from tokspec_adapters.engine import parse_engine
from tokspec_adapters.session import Session
from tokspec_adapters.writers.patterns import leaves_nothing_unmatched
from tokspec_reference.errors import SpecError
from tokspec_reference.pattern.parser import parse
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.pattern.tree import width
from tokspec_reference.semantics import DIALECTS, Semantics
from tokspec_reference.spec import spec_from_fields

BOTH = (ONIGURUMA, FANCY_REGEX)


def splitting(pattern, dialect="fancy-regex", **rules):
    fields = {"tokspec": 1, "name": "cuts", "dialect": dialect, "unicode": {"version": "16.0"}}
    return source_of(spec_from_fields(fields | {"split": [{"pattern": pattern, **rules}]}))


def pieces_on(target, found, texts, folder):
    pytest.importorskip(target.engine)
    paths = target.paths(folder / "exported")
    for path, content in zip(paths, target.contents(found.tokenizer), strict=True):
        path.write_bytes(content)
    with Session(parse_engine(f"{target.engine}:{paths[0]}"), found) as session:
        return session.ask("split", "plain", texts)


@pytest.mark.parametrize(
    ("pattern", "semantics", "expected"),
    [
        (r" ?\p{L}+|\s+(?!\S)", FANCY_REGEX, r" ?\p{L}+|\s+(?!\S)"),
        (r"\p{N}{1,3}+|\s++$", FANCY_REGEX, r"(?>\p{N}{1,3})|\s++\z"),
        (r"\p{N}{1,3}+|a$", ONIGURUMA, r"(?:\p{N}{1,3})+|a(?![^\x{A}])"),
        (r"\xe9|(?P<n>a{,2})", FANCY_REGEX, r"\x{E9}|a{0,2}"),
        (r"a(?:\A)?", FANCY_REGEX, "a"),
        (r"\p{L}\d", Semantics("16.0", digit="ascii"), r"\p{L}[0-9]"),
    ],
)
def test_only_what_is_misread_is_respelled(pattern, semantics, expected):
    assert translate(pattern, semantics, BOTH) == expected


def test_only_classes_whose_unicode_differs_are_spelled_out():
    spaces, letters = translate(r"\s+|\p{L}+", Semantics("15.0"), BOTH).split("|")
    assert spaces == r"\s+"
    assert letters.startswith(r"[A-Za-z\x{AA}")


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_translation_cuts_as_its_source_does(dialect):
    chooser, texts = random.Random(dialect), texts_up_to(3)
    for _ in range(25):
        pattern = random_pattern(chooser)
        try:
            original = splitting(pattern, dialect)
        except SpecError:
            continue  # Not a pattern in this dialect.
        translated = translate(pattern, original.spec.semantics(), BOTH)
        for reader in ("oniguruma", "fancy-regex"):
            split = splitting(translated, reader).tokenizer.split
            assert list(map(split, texts)) == list(map(original.tokenizer.split, texts)), pattern


@pytest.mark.tokenizers_1
@pytest.mark.parametrize("target", [to_tokenizers.TARGET, to_tiktoken.TARGET], ids=lambda t: t.engine)
def test_engines_cut_as_random_specs_do(target, tmp_path):
    chooser, texts = random.Random(1), texts_up_to(4)
    rules = RULES if target.engine == "tokenizers" else RULES[:2]
    for matches, unmatched in rules * (8 // len(rules)):
        pattern = random_pattern(chooser)
        while width(parse(pattern, FANCY_REGEX).tree)[0] == 0:
            pattern = random_pattern(chooser)
        found = splitting(pattern, "python-regex", matches=matches, unmatched=unmatched)
        assert pieces_on(target, found, texts, tmp_path) == list(map(found.tokenizer.split, texts)), pattern


@pytest.mark.tokenizers_1
@pytest.mark.parametrize("target", [to_tokenizers.TARGET, to_tiktoken.TARGET], ids=lambda t: t.engine)
def test_unicode_15_holds_on_engines_at_16(target, tmp_path):
    found = source_of(source("gpt2-pattern").spec.changed({"unicode.version": "15.0"}))
    texts = ["a\u1c89a", *(text[:60] for text in awkward_texts(150))]
    pieces = pieces_on(target, found, texts, tmp_path)
    assert pieces[0] == ["a", "\u1c89", "a"]
    assert pieces == list(map(found.tokenizer.split, texts))


def test_a_pattern_said_to_cover_every_text_does():
    chooser, texts, covering = random.Random(2), texts_up_to(3), 0
    for _ in range(400):
        pattern = random_pattern(chooser) + r"|\S"
        if leaves_nothing_unmatched(parse(pattern, FANCY_REGEX).tree):
            covering += 1
            split = splitting(pattern, unmatched="drop").tokenizer.split
            assert ["".join(split(text)) for text in texts] == texts, pattern
    assert covering >= 5
    assert leaves_nothing_unmatched(
        parse(build_pattern(source("tiny-bpe").spec["split"][0]), FANCY_REGEX).tree
    )
