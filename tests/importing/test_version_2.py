"""Added tokens in version 2.0 of tokenizer.json: as in tokenizers 1.0.1, or refused."""

import json
from itertools import product

import pytest

from exactness.authorities import Tokenizers, mismatches
from tokspec.sources.specs import open_source
from tokspec_reference.errors import UnsupportedError

FLAGS = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized", "special", "control"), False)


def saved(folder, tokens, version="2.0"):
    added = [
        {"id": 3 + index, "content": text} | FLAGS | dict.fromkeys(flags.split(), True)
        for index, (text, flags) in enumerate(tokens.items())
    ]
    model = {
        "type": "BPE",
        "byte_level": False,
        "merges": [],
        "unk_token": "?",
        "vocab": {"?": 0, " ": 1, "a": 2},
    }
    (path := folder / "tokenizer.json").write_text(
        json.dumps({"version": version, "added_tokens": added, "model": model})
    )
    return path


@pytest.mark.parametrize(
    ("tokens", "message"),
    [
        ({"<w>": "single_word"}, "single_word, which the added token '<w>' has"),
        ({"<r>": "rstrip", " a": ""}, "rstrip, which the added token '<r>' has.* also has ' a'"),
    ],
)
def test_what_a_spec_cannot_state_is_refused_by_name(tmp_path, tokens, message):
    with pytest.raises(UnsupportedError, match=message):
        open_source(saved(tmp_path, tokens))


@pytest.mark.tokenizers_1
@pytest.mark.parametrize(
    "tokens",
    [
        {"<r>": "rstrip", "<l>": "lstrip", "<s>": "lstrip rstrip special"},
        {"<r>": "rstrip special", " a": "normalized", "  ": "normalized"},
        {"<l>": "lstrip special", " a": "", "  ": "", "<r>": "rstrip normalized"},
    ],
)
def test_the_rest_is_as_in_the_authority(tmp_path, tokens):
    is_first_line = pytest.importorskip("tokenizers").__version__.startswith("0.")
    path = saved(tmp_path, tokens, "1.0" if is_first_line else "2.0")
    texts = list(map("".join, product([*tokens, " ", "a", "\u3000", "\x1c"], repeat=4)))
    assert list(mismatches(open_source(path).tokenizer, Tokenizers(path), texts)) == []
