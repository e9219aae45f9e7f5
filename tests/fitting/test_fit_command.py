import json
import runpy
import tracemalloc

import pytest

from support import ROOT, awkward_texts, run_tokspec, source
from tokspec.fitting.fit import fit
from tokspec.fitting.saving import fit_to_file
from tokspec.sources.specs import open_source
from tokspec_reference.errors import TokspecError, VocabularyError
from tokspec_reference.vocabulary import tokspec_json
from tokspec_reference.vocabulary.readers import read_vocabulary
from tokspec_spec import CATALOGUE

SENTENCE = "Dr. Alvarez didn't expect the low-cost re-analysis."
BUILDER = runpy.run_path(str(ROOT / "tools" / "build_embedded.py"))
CORPUS = BUILDER["CORPUS"]


@pytest.fixture
def fitted(tmp_path):
    def run(name, texts, overrides=None, **limits):
        fit_to_file(open_source(name, overrides), texts, tmp_path / "out.yaml", force=True, **limits)
        return open_source(tmp_path / "out.yaml").tokenizer

    return run


@pytest.mark.parametrize("name", [*BUILDER["FITTED"], *BUILDER["DERIVED"]])
def test_embedded_vocabularies_are_up_to_date(name):
    assert BUILDER["build"](name) == (CATALOGUE / f"{name}.vocab.json").read_bytes()
    assert source(name).spec.changed({}).name == name  # Changing a spec validates it.


@pytest.mark.parametrize(("name", "seed"), [("tiny-bpe", "1"), ("tiny-sp-bpe", "2")])
def test_the_command_rebuilds_an_embedded_vocabulary(tmp_path, name, seed):
    size, output = BUILDER["FITTED"][name], tmp_path / "new" / "out.yaml"
    done = run_tokspec("fit", name, CORPUS, "--size", size, "-o", output, env={"PYTHONHASHSEED": seed})
    assert f"{size:,} tokens" in done.stdout
    assert output.with_name("out.vocab.json").read_bytes() == (CATALOGUE / f"{name}.vocab.json").read_bytes()
    assert open_source(output).tokenizer.added_tokens == source(name).tokenizer.added_tokens


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        (b"", ["tiny-bpe"], "the corpus is empty"),
        (b"  \n", ["subword-nmt"], "the corpus is empty"),
        (b"abc", ["tiny-bpe", "--size", 260], "below the alphabet, which needs 261 ids"),
        (b"abc", ["characters", "--size", 3], "below the alphabet, which needs 4 ids"),
        (b"a\n\xe9t\xe9", ["characters"], "corpus.txt:2: not UTF-8"),
        (b"abc", ["bytes"], "nothing to learn"),
        (b"abc", ["tiny-unigram"], "is a unigram model"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, content, arguments, cause):
    (tmp_path / "corpus.txt").write_bytes(content)
    done = run_tokspec("fit", *arguments, "corpus.txt", "-o", "out.yaml", cwd=tmp_path)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["corpus.txt"]


@pytest.mark.parametrize("existing", ["out.yaml", "out.vocab.json"])
def test_nothing_is_replaced_without_force(tmp_path, existing):
    (tmp_path / existing).write_text("mine")
    with pytest.raises(TokspecError, match="--force"):
        fit_to_file(source("characters"), ["abc"], tmp_path / "out.yaml")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_each_limit_stops_learning(fitted):
    texts = ["abcd"] * 3 + ["xy"] * 2 + ["pq"]
    assert len(fitted("gpt2-pattern", texts).vocabulary.merges) == 4
    assert len(fitted("gpt2-pattern", texts, merges=2).vocabulary.merges) == 2
    assert len(fitted("gpt2-pattern", texts, size=256).vocabulary.merges) == 0
    assert len(fitted("gpt2-pattern", texts, {"fit.min_frequency": 3}).vocabulary.merges) == 3
    assert len(fitted("gpt2-pattern", texts, {"fit.min_frequency": 1}).vocabulary.merges) == 5


@pytest.mark.parametrize(
    ("name", "entries"),
    [
        ("characters", ["a", "e", "\u0301"]),
        ("characters-graphemes", ["a", "e\u0301"]),
        ("characters-normalized", ["a", "é"]),
    ],
)
def test_a_table_is_the_sorted_characters_and_an_unknown_entry(fitted, name, entries):
    tokenizer = fitted(name, ["e\u0301aa"])
    assert list(tokenizer.vocabulary.ids) == ["[UNK]", *entries]
    assert tokenizer.decode(tokenizer.encode("aza")) == "a[UNK]a"
    assert list(fitted(name, ["e\u0301aa"], {"fit.min_frequency": 2}).vocabulary.ids) == ["[UNK]", "a"]


def test_a_fused_mark_loses_the_word_boundary_with_an_unknown(fitted):
    corpus = [SENTENCE.replace("Alvarez", "Alvare. size")]
    fused, separate = fitted("subword-nmt", corpus), fitted("subword-nmt-separate", corpus)
    assert fused.decode(fused.encode(SENTENCE)) == "Dr. Alvare[UNK]didn't expect the low-cost re-analysis."
    assert separate.decode(separate.encode(SENTENCE)) == SENTENCE


@pytest.mark.parametrize("name", ["cl100k_base", "gpt2", "gpt2-digit-cap", "bytes"])
def test_a_fitted_byte_level_spec_round_trips_and_needs_no_old_vocabulary(fitted, name, monkeypatch):
    monkeypatch.setattr("tokspec.sources.files._candidates", lambda *_: ())
    overrides = {"model": {"kind": "bpe", "units": "bytes"}, "fit": {}} if name == "bytes" else None
    tokenizer = fitted(name, awkward_texts(300, seed=1), overrides, size=400)
    for text in awkward_texts(200, seed=2, extra=["<|endoftext|>"]):
        assert tokenizer.decode(tokenizer.encode(text, "special")) == text


def test_reserved_ids_move_with_their_tokens(fitted):
    overrides = {
        "special_tokens": {"<s>": 900, "<x{n}>": {"id": 950, "numbers": [1, 0]}},
        "added_tokens": {"<t>": {"id": 990, "lstrip": True}},
        "frame": {"before": [900], "after": [951]},
        "model.unknown": 7,
    }
    tokenizer = fitted("characters", ["a<s><t>"], overrides)
    assert list(tokenizer.vocabulary.ids) == ["[UNK]", "<s>", "<x1>", "<x0>", "a"]
    assert tokenizer.encode("a<x1> <t>?", "framed") == [1, 4, 2, 5, 0, 3]


def test_no_merge_makes_a_reserved_token(fitted):
    vocabulary = fitted("tiny-sp-bpe", ["<0x41>"] * 5, {"fit.within": None, "normalize": []}).vocabulary
    assert vocabulary.kinds[vocabulary.ids["<0x41>"]] == "byte"
    assert not vocabulary.shadowed


def test_factors_are_fitted(fitted):
    tokenizer = fitted("lossless-factors", [SENTENCE] * 2)
    assert tokenizer.decode(tokenizer.encode(SENTENCE)) == SENTENCE


def test_memory_follows_the_distinct_pieces():
    def peak(lines):
        tracemalloc.start()
        fit(source("subword-nmt"), (f"{SENTENCE} {n % 50}" for n in range(lines)), "t")
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    peak(1)
    assert peak(10_000) < 1.5 * peak(200)


def test_a_vocabulary_reads_back_equal_with_one_entry_to_a_line():
    content = (CATALOGUE / "tiny-sp-bpe.vocab.json").read_bytes()
    vocabulary = tokspec_json.read(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))
    assert tokspec_json.write(vocabulary) == content
    assert b'\n"<s>",\n' in content


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"tokspec_vocabulary": 2}, "its version is 2"),
        ({"tokens": "ab"}, "tokens must be a list"),
        ({"merges": [["a", "c"]]}, "not a token"),
        ({"merges": [["a"]]}, "not two tokens"),
        ({"scores": [0]}, "2 tokens and 1 scores"),
        ({"kinds": {"2": "control"}}, "kinds must"),
        ({"score": []}, "unknown key score"),
    ],
)
def test_a_wrong_vocabulary_is_named(changes, cause):
    content = json.dumps({"tokspec_vocabulary": 1, "tokens": ["a", "b"]} | changes).encode()
    with pytest.raises(VocabularyError, match=cause):
        read_vocabulary("tokspec-json", content)
