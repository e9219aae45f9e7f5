"""The catalogue against its authorities and against other projects' vectors."""

import csv

import pytest

from exactness.authorities import Tokenizers, authority_of, mismatches
from exactness.samples import seeded_ids, seeded_texts
from support import shared, source
from tokspec.sources.specs import open_source

BY_TOKENIZERS = ["gpt2", "qwen3", "deepseek-v3", "smollm2", "bert-base-uncased", "xlm-roberta"]
BY_OTHERS = ["cl100k_base", "o200k_base", "llama3", "tekken", "t5", "mistral-v1"]


@pytest.mark.parametrize(
    "name", [*(pytest.param(name, marks=pytest.mark.tokenizers_0) for name in BY_TOKENIZERS), *BY_OTHERS]
)
def test_the_reference_gives_its_authoritys_ids_and_text(name):
    pytest.importorskip(source(name).spec["authority"]["engine"])
    tokenizer = source(name).tokenizer
    texts, ids = seeded_texts(tokenizer, 300), seeded_ids(tokenizer, 100)
    assert list(mismatches(tokenizer, authority_of(source(name)), texts, ids)) == []


@pytest.mark.parametrize(
    ("vectors", "name"),
    [("gpt-2", "gpt2"), ("llama-bpe", "llama3"), ("qwen2", "qwen3"), ("bert-bge", "bert-base-uncased")],
)
def test_vectors_of_llama_cpp(vectors, name):
    inputs, outputs = (
        shared(f"public-vectors/llama.cpp/ggml-vocab-{vectors}.gguf.{end}") for end in ("inp", "out")
    )
    texts = inputs.read_bytes().decode().split("\n__ggml_vocab_test__\n")[:-1]
    expected = [list(map(int, line.split())) for line in outputs.read_text().splitlines()]
    assert len(texts) == 46
    assert list(map(source(name).tokenizer.encode, texts)) == expected


@pytest.mark.parametrize(
    ("vectors", "name"), [("r50k_base", "gpt2"), ("cl100k_base", "cl100k_base"), ("o200k_base", "o200k_base")]
)
def test_vectors_of_jtokkit(vectors, name):
    with shared(f"public-vectors/jtokkit/{vectors}_encodings.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.reader(file, skipinitialspace=True) if row][1:]
    assert len(rows) > 400
    expected = [[int(number) for number in row[1].strip("[] ").split(",") if number] for row in rows]
    assert [source(name).tokenizer.encode(row[0]) for row in rows] == expected


@pytest.mark.tokenizers_1
@pytest.mark.parametrize("name", ["smollm2", "bert-base-uncased", "t5", "qwen3"])
def test_a_file_saved_by_the_installed_tokenizers(name, tmp_path):
    """Under 1.x this is version 2.0 of the file, with other components and other Unicode tables."""
    tokenizers = pytest.importorskip("tokenizers")
    saved = tmp_path / "tokenizer.json"
    tokenizers.Tokenizer.from_file(str(source(name).published("tokenizer-json"))).save(str(saved))
    imported = open_source(saved)
    assert imported.spec["authority"]["version"][0] == tokenizers.__version__[0]
    texts = [*seeded_texts(imported.tokenizer, 300), "a\u2e43b", "\u09fe\u0323"]
    assert list(mismatches(imported.tokenizer, Tokenizers(saved), texts)) == []
