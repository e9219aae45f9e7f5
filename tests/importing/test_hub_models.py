"""Published models: their older files must give what their tokenizer.json gives."""

import shutil

import pytest

from exactness.authorities import Tokenizers, mismatches
from support import awkward_texts, hub_file
from tokspec.sources.specs import open_source


@pytest.mark.tokenizers_0
@pytest.mark.parametrize(
    ("repository", "names"),
    [
        ("openai-community/gpt2", ["vocab.json", "merges.txt"]),
        ("FacebookAI/roberta-base", ["vocab.json", "merges.txt"]),
        ("google-bert/bert-base-multilingual-cased", ["vocab.txt"]),
    ],
)
def test_bare_vocabularies(tmp_path, repository, names):
    pytest.importorskip("tokenizers")
    for name in names:
        shutil.copy(hub_file(repository, name), tmp_path)
    texts = awkward_texts(200, extra=["<mask>", "</s>", "[MASK]", "<|endoftext|>"])
    authority = Tokenizers(hub_file(repository, "tokenizer.json"))
    assert list(mismatches(open_source(tmp_path).tokenizer, authority, texts)) == []


def test_a_name_on_the_hub(capsys):
    hub_file("google-t5/t5-small", "tokenizer.json")
    spec = open_source("hf:google-t5/t5-small").spec
    assert spec["vocabulary"]["from"][0].startswith("hf:google-t5/t5-small/tokenizer.json@")
    assert spec["special_tokens"]["<extra_id_{n}>"] == {"id": 32000, "numbers": [99, 0]}
    assert [entry["format"] for entry in spec["published"]] == ["sentencepiece"]
    assert "spiece.model has the same ids but a method of its own" in capsys.readouterr().err
