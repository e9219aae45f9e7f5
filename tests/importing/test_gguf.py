"""A GGUF written from a tokenizer's tables must encode as that tokenizer does."""

import pytest

from exactness.random_models import write_model
from support import awkward_texts, run_tokspec, source
from tokspec.sources.specs import open_source
from tokspec_reference.byte_display import ALPHABET
from tokspec_reference.errors import TokspecError
from tokspec_reference.vocabulary.readers import read_vocabulary
from tokspec_reference.vocabulary.sentencepiece_model import parse_model

gguf = pytest.importorskip("gguf")


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TOKSPEC_CACHE", str(tmp_path / "cache"))


def write_gguf(path, model, **values):
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_tokenizer_model(model)
    for name, value in values.items():
        getattr(writer, f"add_{name}")(value)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.close()
    return path


def byte_pairs(path, name, **more):
    tokens = [*ALPHABET, "12", "é".encode().decode("latin-1"), "<end>", "<think>"]
    return write_gguf(
        path,
        "gpt2",
        tokenizer_pre=name,
        token_list=tokens,
        token_types=[1] * 258 + [3, 4],
        token_merges=["1 2", "Ã ©"],
        **more,
    )


@pytest.mark.parametrize(
    ("name", "ids"), [("gpt-2", [256, 101, 204, 129, 259]), ("qwen2", [49, 50, 257, 259])]
)
def test_the_method_is_the_one_that_the_file_names(tmp_path, name, ids):
    path = byte_pairs(tmp_path / "m.gguf", name)
    assert open_source(path).tokenizer.encode("12e\u0301<think>") == ids
    assert read_vocabulary("gguf", path.read_bytes()).ids["12"] == 256


def test_a_written_spec_needs_neither_the_gguf_nor_the_cache(tmp_path, monkeypatch):
    path = byte_pairs(tmp_path / "m.gguf", "gpt-2")
    run_tokspec("import", path, "-o", tmp_path / "out" / "m.yaml")
    path.unlink()
    monkeypatch.setenv("TOKSPEC_CACHE", str(tmp_path / "empty"))
    assert open_source(tmp_path / "out" / "m.yaml").tokenizer.encode("12<end>", "special") == [256, 258]


def test_an_unknown_pattern_name_and_a_cut_file_are_refused(tmp_path):
    path = byte_pairs(tmp_path / "m.gguf", "novel")
    with pytest.raises(TokspecError, match=r"tokenizer\.ggml\.pre novel"):
        open_source(path)
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(TokspecError, match="damaged"):
        open_source(path)


def test_marks_belong_to_words_in_qwen35(tmp_path):
    assert open_source(byte_pairs(tmp_path / "a.gguf", "qwen35")).tokenizer.split("हिंदी") == ["हिंदी"]
    assert open_source(byte_pairs(tmp_path / "b.gguf", "qwen2")).tokenizer.split("हिंदी") != ["हिंदी"]


@pytest.mark.parametrize(("name", "frame"), [("dbrx", []), ("lfm2", [258])])
def test_a_name_that_only_llama_cpp_equates_needs_like(tmp_path, name, frame):
    path = byte_pairs(tmp_path / "m.gguf", name, bos_token_id=258)
    assert "with the pattern of llama3" in run_tokspec("import", path).stderr
    run_tokspec("import", path, "--like", "llama3", "-o", tmp_path / "m.yaml")
    assert open_source(tmp_path / "m.yaml").tokenizer.encode("12", "framed") == [*frame, 256]


def test_padding_that_is_marked_unknown_is_not_the_unknown_token(tmp_path):
    tables = {"token_list": ["<unk>", "<s>", "</s>", "▁", "a", "[PAD5]"], "token_types": [2, 3, 3, 1, 1, 2]}
    path = write_gguf(tmp_path / "m.gguf", "llama", token_scores=[0.0] * 6, **tables)
    assert open_source(path).tokenizer.encode("ab") == [3, 4, 0]


@pytest.mark.parametrize("kind", ["llama", "t5"])
def test_sentencepiece_tables(tmp_path, kind):
    sentencepiece = pytest.importorskip("sentencepiece")
    path, wanted = tmp_path / "m.model", {"llama": "bpe", "t5": "unigram"}[kind]
    beyond_gguf = {"treat_whitespace_as_suffix", "unescaped spaces", "identity"}
    assert any(wanted in (used := write_model(seed, path)) and not used & beyond_gguf for seed in range(99))
    model = parse_model(path.read_bytes())
    written = write_gguf(
        tmp_path / "m.gguf",
        kind,
        token_list=[piece.piece for piece in model.pieces],
        token_scores=[piece.score for piece in model.pieces],
        token_types=[piece.type for piece in model.pieces],
        add_space_prefix=model.normalizer_spec.add_dummy_prefix,
        remove_extra_whitespaces=model.normalizer_spec.remove_extra_whitespaces,
        precompiled_charsmap=model.normalizer_spec.precompiled_charsmap,
    )
    texts, engine = awkward_texts(200), sentencepiece.SentencePieceProcessor(model_file=str(path))
    assert list(map(open_source(written).tokenizer.encode, texts)) == engine.encode(texts)


def test_word_pieces(tmp_path):
    bert = source("bert-base-uncased")
    tokens = [
        token if token[0] + token[-1] == "[]" else token[2:] if token.startswith("##") else f"▁{token}"
        for token in bert.vocabulary.ids
    ]
    imported = open_source(write_gguf(tmp_path / "m.gguf", "bert", token_list=tokens)).tokenizer
    for text in awkward_texts(200, extra=["[MASK]"]):
        assert imported.encode(text, "framed") == bert.tokenizer.encode(text, "framed")
