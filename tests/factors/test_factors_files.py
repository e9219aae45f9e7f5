"""Fitting, importing and exporting."""

from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import tokspec
from support import awkward_texts, source
from tokspec.exporting.fsv import export
from tokspec.factoring.fitting import fit_factored
from tokspec.factoring.lint import problems
from tokspec.sources.specs import open_source, source_of
from tokspec_adapters.adapter import Job
from tokspec_adapters.engines.marian_engine import prepare
from tokspec_reference.errors import TokspecError, UnsupportedError
from tokspec_reference.spec import spec_from_fields
from tokspec_spec import CATALOGUE

CORPUS = (CATALOGUE / "tiny-corpus.txt").read_text(encoding="utf-8").splitlines(keepends=True)
TAGGED = {
    "factors.groups": [
        {"name": "s", "means": "joining", "spaced": "s0", "joined": "s1"},
        {"name": "p", "means": "annotation", "factors": ["pN", "pV"]},
    ]
}


def fitted(folder, name, texts, overrides=None, size=None):
    fields, files = fit_factored(open_source(name, overrides), texts, "fitted", size)
    for file, content in files.items():
        (folder / file).write_bytes(content)
    return source_of(spec_from_fields(fields, folder)).tokenizer


def exported(name, output="v.fsv", force=False, **options):
    options = {key.replace("_", "-"): value for key, value in options.items()}
    return export(source(name), Path(output), force=force, engines=(), options=options)


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    return fitted(tmp_path_factory.mktemp("english"), "lossless-factors", filter(str.isascii, CORPUS))


@settings(max_examples=500)
@given(st.text() | st.text("aAbBİıßẞΣσςǅ𐐀𐐨 \t\r\n|\\#_-1"))
def test_any_text_comes_back_through_a_vocabulary_fitted_on_english(english, text):
    assert english.decode(english.encode(text)) == text


def test_awkward_text_comes_back_through_one_line_of_factored_text(english):
    for text in awkward_texts(2000, 3, ["</s>", "<unk>", "<0x41>", "c0", "|s0", "\\x20"]):
        assert english.unfactored(line := english.factored(text)) == text
        assert len(line.splitlines()) <= 1


def test_fit_learns_from_text_without_case_and_flags_lemmas_as_they_need(tmp_path):
    tokenizer = fitted(tmp_path, "lossless-factors", ["Harbour, HARBOUR 19 harbour 19"])
    assert tokenizer.factored("Harbour, 19") == "harbour|c1|s1 ,|s0 19|s0"
    tokenizer = fitted(tmp_path, "marian-factors", ["Harbour, HARBOUR 19 harbour 19"])
    assert tokenizer.factored("Harbour, 19 é") == "harbour|c1|s0 ,|c0|s0 19|c0|s0 <unk>"


def test_the_embedded_vocabulary_is_what_fit_gives():
    files = fit_factored(source("lossless-factors"), CORPUS, "lossless-factors", 600).files
    assert files == {name: (CATALOGUE / name).read_bytes() for name in ["lossless-factors.vocab.json"]}


def test_fit_takes_a_group_from_lemmas_that_are_never_annotated(tmp_path):
    tokenizer = fitted(tmp_path, "lossless-factors", ["cats|pN run|pV .\n"] * 2, TAGGED)
    assert tokenizer.factored("cats|pV .") == "cats|s0|pV .|s0"
    with pytest.raises(TokspecError, match=r"the lemma run is in words with .* and in words without"):
        fitted(tmp_path, "lossless-factors", ["run|pV run"], TAGGED)


def test_fit_collects_the_lemmas_of_factored_text(tmp_path):
    factored = {"factors.input": "factored"}
    table = fitted(tmp_path, "marian-factors", [".|s0 a|c0|s1\r\n", "a|s0|c1 <unk>"], factored).table
    assert table.lemmas == ["</s>", "<unk>", "a", "."]
    assert table.carried[2:] == [(True, True), (False, True)]
    for text, message in [
        ("a|s0 a|c0|s0", "different groups"),
        ("#|s0", r"x23"),
        ("a|x", "no group declares"),
    ]:
        with pytest.raises(TokspecError, match=message):
            fitted(tmp_path, "marian-factors", [text], factored)


@pytest.mark.parametrize("name", ["marian-factors", "lossless-factors"])
def test_an_exported_file_is_clean_and_imports_with_the_same_ids(name):
    exported(name)
    assert problems("v.fsv", []) == []
    original, imported = source(name).tokenizer, tokspec.load("v.fsv")
    for text in awkward_texts(200):
        assert imported.encode(original.factored(text), "framed") == original.encode(text, "framed")
    samples = imported.sample_texts()
    assert {n // 12 for text in samples for n in imported.encode(text)} == set(
        range(len(imported.table.lemmas))
    )


def test_the_dummy_vocabulary_has_as_many_factors_and_gives_them_to_no_lemma():
    Path("french.txt").write_bytes("\ufeff,\r\n.\r\nle\r\npour\r\n".encode())
    exported("marian-factors", dummy="fr.fsv", dummy_lemmas="french.txt")
    assert tokspec.load("fr.fsv").encode("le") == [29]


def test_training_options_name_the_vocabularies_from_their_own_folder():
    options = {"side": "target", "tied": "true", "lemma_dependency": "re-embedding", "lemma_dim_emb": "8"}
    exported("marian-factors", dummy="d.fsv", training="run/train.yml", **options)
    assert yaml.safe_load(Path("run/train.yml").read_text()) == {
        "relative-paths": True,
        "vocabs": ["../d.fsv", "../v.fsv"],
        "factors-combine": "sum",
        "lemma-dependency": "re-embedding",
        "lemma-dim-emb": 8,
        "tied-embeddings-all": True,
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"factors_combine": "concat", "factors_dim_emb": "8"}, "source side only"),
        ({"factors_combine": "concat", "other": "plain.yml"}, "concat needs a size"),
        ({"lemma_dependency": "re-embedding"}, "re-embedding needs a size"),
        ({"lemma_dim_emb": "8", "other": "plain.yml"}, "needs factors on the target side"),
        ({"tied": "true", "other": "plain.yml"}, "equal rows"),
        ({"factor_predictor": "re-embedding"}, "Use lemma-dependency"),
        ({"lemma_dependency": "reembedding"}, "Did you mean re-embedding"),
        ({"lemma_dim_emb": "0"}, "above 0"),
        ({"other": "absent.yml"}, "No such file"),
        ({"dummy": "v.fsv"}, "named twice"),
        ({"dummy_lemmas": "plain.yml"}, "without --option dummy"),
        ({"output": "v.txt"}, "call it v.fsv"),
    ],
)
def test_a_refused_export_writes_nothing(options, message):
    Path("plain.yml").write_text('"</s>": 0\n"<unk>": 1\n')
    with pytest.raises(TokspecError, match=message):
        exported("marian-factors", training="train.yml", **options)
    assert [path.name for path in Path().iterdir()] == ["plain.yml"]


def test_export_replaces_nothing_unless_forced():
    Path("d.fsv").write_text("mine")
    with pytest.raises(TokspecError, match="--force"):
        exported("marian-factors", dummy="d.fsv")
    assert not Path("v.fsv").exists()
    exported("marian-factors", dummy="d.fsv", force=True)
    assert Path("d.fsv").read_text().startswith("_lemma")


@pytest.mark.parametrize("name", ["marian-factors", "tiny-gpt2"])
def test_marian_is_not_lent_the_references_factoring(name, tmp_path):
    with pytest.raises(UnsupportedError):
        prepare(Job(source(name), tmp_path))
