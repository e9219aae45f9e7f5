"""tokspec export, as a user runs it."""

import json
from base64 import b64decode

import pytest

from support import awkward_texts, run_tokspec, source, vocabulary_file
from tokspec.exporting import tiktoken as to_tiktoken
from tokspec.exporting import tokenizers as to_tokenizers
from tokspec.sources.specs import open_source
from tokspec_adapters.engine import parse_engine
from tokspec_adapters.session import Session
from tokspec_reference.errors import TokspecError

TEXTS = ["1234567", "a\n \nb ", *awkward_texts(1500, extra=["<|endoftext|>", "<|eot_id|>"])]


def export(folder, *arguments):
    return run_tokspec("export", *arguments, "-o", "out", "--offline", cwd=folder)


def special_ids(engine, found):
    with Session(parse_engine(engine), found) as session:
        return session.ask("encode", "special", TEXTS)


@pytest.mark.tokenizers_1
def test_cl100k_on_tokenizers_gives_tiktokens_ids(tmp_path):
    found = source("cl100k_base")
    (tmp_path / "out").write_bytes(*to_tokenizers.TARGET.contents(found.tokenizer))
    assert special_ids(f"tokenizers:{tmp_path / 'out'}", found) == special_ids("tiktoken", found)


def test_llama3_on_tiktoken_gives_tokenizers_ids(tmp_path):
    tiktoken, found = pytest.importorskip("tiktoken"), open_source(vocabulary_file("llama3.tokenizer.json"))
    lines, beside = to_tiktoken.TARGET.contents(found.tokenizer)
    ranks = {b64decode(token): int(rank) for token, rank in map(bytes.split, lines.splitlines())}
    settings = json.loads(beside)
    encoding = tiktoken.Encoding(
        "llama3",
        pat_str=settings["pattern"],
        mergeable_ranks=ranks,
        special_tokens=settings["special_tokens"],
    )
    assert [encoding.encode(text, allowed_special="all") for text in TEXTS] == special_ids(
        "tokenizers", found
    )


@pytest.mark.tokenizers_1
@pytest.mark.parametrize(
    ("name", "engine"),
    [("tiny-bpe", "tokenizers"), ("tiny-gpt2", "tiktoken"), ("tiny-sp-bpe", "sentencepiece")],
)
def test_the_engine_is_run_on_what_was_written(name, engine, tmp_path):
    pytest.importorskip(engine)
    done = export(tmp_path, name, "--to", engine)
    assert done.returncode == 0, done.stderr
    assert "no difference was found" in done.stderr
    assert (tmp_path / "out").stat().st_size


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["tiny-gpt2", "--to", "tiktoken", "--set", "normalize=[{form: NFC}]"], "e\\u0301"),
        (["tiny-bpe", "--to", "tiktoken", "--set", "model.ties=rightmost"], "leftmost"),
        (["tiny-gpt2", "--to", "sentencepiece"], "no split steps"),
        (["characters", "--to", "sentencepiece"], "\\ue000\\ue001"),
        (["characters-normalized", "--to", "tokenizers"], "Unicode 9.0 for NFC"),
    ],
)
def test_a_refusal_shows_a_text_and_leaves_no_file(arguments, shown, tmp_path):
    done = export(tmp_path, *arguments)
    assert done.returncode == 2
    assert shown in done.stderr
    assert "without it" in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_loss_that_only_the_engine_shows_is_refused_or_kept_on_request(tmp_path):
    pytest.importorskip("tiktoken")
    arguments = ["bytes", "--to", "tiktoken", "--set", "decode.invalid_utf8=ignore"]
    refused = export(tmp_path, *arguments)
    assert (refused.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "the engine" in refused.stderr
    kept = export(tmp_path, *arguments, "--option", "inexact=keep")
    assert kept.returncode == 0
    assert "which loses" in kept.stderr


@pytest.mark.parametrize("existing", ["out", "out.json"])
def test_no_file_is_replaced_unasked(existing, tmp_path):
    (tmp_path / existing).write_text("mine")
    done = export(tmp_path, "bytes", "--to", "tiktoken")
    assert (done.returncode, "--force" in done.stderr) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_force_replaces(tmp_path):
    (tmp_path / "out").write_text("mine")
    assert export(tmp_path, "bytes", "--to", "tiktoken", "--force").returncode == 0
    assert (tmp_path / "out").read_text().startswith("AA== 0\n")


@pytest.mark.parametrize("wrong", [["--option", "inexact"], ["--option", "a=b"], ["-e", "cmd:true"]])
def test_a_wrong_option_is_refused(wrong, tmp_path):
    assert export(tmp_path, "bytes", "--to", "tiktoken", *wrong).returncode == 2
    assert not list(tmp_path.iterdir())


@pytest.fixture
def ranks(tmp_path):
    pytest.importorskip("tiktoken")
    (tmp_path / "r").write_bytes(to_tiktoken.TARGET.contents(source("bytes").tokenizer)[0])
    return tmp_path / "r"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_tiktoken_takes_the_settings_beside_the_ranks(encoding, ranks):
    ranks.with_name("r.json").write_text('{"pattern": "a"}\r\n', encoding=encoding)
    with Session(parse_engine(f"tiktoken:{ranks}"), source("bytes")) as session:
        assert session.ask("encode", "plain", ["ab"]) == [[97]]


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"pattern": "a", "special_tokens": {"x": "1"}}'])
def test_broken_settings_are_named(text, ranks):
    ranks.with_name("r.json").write_text(text)
    with (
        pytest.raises(TokspecError, match=r"r\.json"),
        Session(parse_engine(f"tiktoken:{ranks}"), source("bytes")),
    ):
        pass
