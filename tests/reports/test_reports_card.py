import re

import pytest
from markdown_it import MarkdownIt

from sample_reports import CONTROLS, HOSTILE
from support import run_tokspec, source
from tokspec.exporting.fingerprint import fingerprint
from tokspec.exporting.markdown import export
from tokspec.exporting.plain_words import stages
from tokspec.sources.specs import source_of
from tokspec_reference.errors import TokspecError
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.spec import catalogue, load_spec, spec_from_fields


def listed(name):
    return load_spec(catalogue()[name])


def card(tmp_path, of, *engines):
    export(of, tmp_path / "card.md", force=True, engines=engines, options={"depth": "golden"})
    return (tmp_path / "card.md").read_text("utf-8")


def test_a_published_fingerprint_stays_the_same():
    assert fingerprint(listed("gpt2")) == "4328a250a299663f696b870d4f9fb960c73d8dbd5e7c5db680adee6176c9e7d3"


def test_every_catalogue_spec_has_words_and_its_own_fingerprint():
    specs = list(map(listed, catalogue()))
    assert all(map(stages, specs))
    assert len(set(map(fingerprint, specs))) == len(specs)


@pytest.mark.parametrize(
    "changes",
    [
        {"name": "other", "description": "Other.", "authority": {"engine": "x"}, "fit": None},
        {"vocabulary.file": "elsewhere.json", "vocabulary.from": ["https://example.com/v"]},
        {"model.ties": "leftmost", "frame": {"before": []}, "split.0.regex": {"dot": "newline"}},
        {"dialect": "python-regex", "regex": {"dollar": "text-end", "nested_classes": True}},
    ],
)
def test_the_fingerprint_ignores_what_is_not_method(changes):
    assert fingerprint(listed("tiny-bpe").changed(changes)) == fingerprint(listed("tiny-bpe"))


def test_the_fingerprint_ignores_how_the_method_is_written():
    spec = listed("tiny-bpe")
    tokens = {text: {"id": number} for text, number in reversed(spec["special_tokens"].items())}
    split = [{"unmatched": "drop", "pattern": build_pattern(spec["split"][0])}]
    fields = dict(reversed(spec.fields.items())) | {"special_tokens": tokens, "split": split}
    assert fingerprint(spec_from_fields(fields)) == fingerprint(spec)


def test_the_fingerprint_reads_factors_with_their_defaults():
    spec = listed("lossless-factors")
    assert fingerprint(spec.changed({"factors.groups.1.spacing": None})) == fingerprint(spec)
    assert fingerprint(spec.changed({"factors.groups.1.spacing": "pieces"})) != fingerprint(spec)


def test_the_fingerprint_follows_every_part_of_the_method():
    variants = [
        {},
        {"unicode.version": "15.0"},
        {"unicode.space": "ascii"},
        {"dialect": "oniguruma"},
        {"split.0.digit_group": 2},
        {"split.0.contractions.case_fold": False},
        {"split.0.unmatched": "keep"},
        {"model.ties": "rightmost"},
        {"vocabulary.sha256": "0" * 64},
        {"added_tokens": {"x": 1}},
        {"added_tokens": {"x": {"id": 1, "lstrip": True}}},
        {"frame.after": [1]},
        {"decode.invalid_utf8": "ignore"},
        {"normalize": [{"form": "NFC"}]},
        {"normalize": [{"form": "NFC", "unicode": {"version": "9.0"}}]},
        {"normalize": [{"substitute": {"a": "b", "b": "c"}}]},
        {"normalize": [{"substitute": {"b": "c", "a": "b"}}]},
    ]
    assert len({fingerprint(listed("tiny-bpe").changed(changes)) for changes in variants}) == len(variants)


@pytest.mark.tokenizers_0
def test_the_card_of_a_spec(tmp_path):
    arguments = [
        "export",
        "tiny-bpe",
        "--to",
        "markdown",
        "-o",
        tmp_path / "card.md",
        "--option",
        "depth=golden",
    ]
    assert run_tokspec(*arguments, "-e", "tiktoken", "-e", "tokenizers").returncode == 0
    text = (tmp_path / "card.md").read_text("utf-8")
    assert fingerprint(listed("tiny-bpe")) in text
    assert "came back exactly" in text
    assert re.search(r"\| tiktoken .*no difference found", text)
    assert re.search(r"\| tokenizers .*counted-possessive", text)
    assert "--force" in run_tokspec(*arguments).stderr


@pytest.mark.parametrize("name", ["tiny-wordpiece", "marian-factors"])
def test_the_card_shows_losses(tmp_path, name):
    text = card(tmp_path, source(name), *["tokenizers"] * (name == "tiny-wordpiece"))
    assert "comes back as" in text
    assert "**Repeated spaces:**" in text
    assert ("**Case:**" in text) == (name == "tiny-wordpiece")


def test_a_named_engine_that_cannot_run_stops_the_card(tmp_path):
    with pytest.raises(TokspecError, match="not written"):
        card(tmp_path, source("tiny-wordpiece"), "tiktoken")
    assert not any(tmp_path.iterdir())


def test_a_hostile_spec_is_only_text(tmp_path):
    hostile = HOSTILE[:-1]  # A spec cannot hold a lone surrogate.
    changes = {"name": hostile, "description": hostile, "normalize": [{"prepend": hostile}]}
    text = card(tmp_path, source_of(listed("bytes").changed(changes)), "tokenizers")
    assert not set(CONTROLS) & set(text)
    assert not {"script", "img", "a", "h1", "pre"} & set(re.findall(r"<(\w+)", MarkdownIt().render(text)))
