"""Importing small files of each format, and the refusals."""

import json
from base64 import b64encode

import pytest

from support import run_tokspec
from tokspec.sources.importing import import_tokenizer
from tokspec.sources.specs import open_source
from tokspec_adapters.importers.converting import Hints
from tokspec_adapters.importers.patterns import leaves_no_gap, pattern_step
from tokspec_reference.byte_display import ALPHABET
from tokspec_reference.errors import TokspecError

WORDS = "[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\nhello\n##s\n"
MODEL = {"type": "BPE", "vocab": {"a": 0, "b": 1, "ab": 2}, "merges": ["a b"]}
TOKENS = [*(bytes([byte]) for byte in range(256)), b"12"]
RANKS = "".join(f"{b64encode(token).decode()} {rank}\n" for rank, token in enumerate(TOKENS))


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
    return folder / next(iter(files))


def encode(name, text, mode="plain"):
    return open_source(name).tokenizer.encode(text, mode)


def test_a_written_spec_works_from_another_folder_and_is_not_overwritten(tmp_path):
    write(tmp_path, {"model/any.name": {"model": MODEL, "truncation": {"max_length": 1}}})
    arguments = "import", "model/any.name", "-o", "specs/mine.spec"
    assert "call_defaults" in run_tokspec(*arguments, cwd=tmp_path).stderr
    assert encode(tmp_path / "specs/mine.spec", "abb") == [2, 1]
    again = run_tokspec(*arguments, cwd=tmp_path)
    assert again.returncode == 2
    assert "--force" in again.stderr
    assert "own files" in run_tokspec(*arguments[:3], "model/any.name", "--force", cwd=tmp_path).stderr


def test_ranks_need_a_pattern(tmp_path):
    ranks, output = write(tmp_path, {"tokenizer.model": RANKS}), tmp_path / "out.yaml"
    with pytest.raises(TokspecError, match="--like SPEC, or --pattern"):
        open_source(ranks)
    run_tokspec("import", ranks, "--pattern", r"\p{N}{1,3}+|\D", "--dialect", "tiktoken", "-o", output)
    assert encode(output, "3312") == [51, 51, 49, 50]
    run_tokspec("import", ranks, "--like", "llama3", "-o", output, "--force")
    assert encode(output, "12<|eot_id|>", "special") == [256, 128009]


@pytest.mark.parametrize(
    "saved", [WORDS, "\ufeff" + WORDS.replace("\n", "\r\n"), WORDS.replace("\n", " \n").rstrip()]
)
def test_vocab_txt_however_it_was_saved(tmp_path, capsys, saved):
    assert encode(write(tmp_path, {"vocab.txt": saved}), "Hellos x", "framed") == [2, 5, 6, 1, 3]
    assert "no capitals, so text is lowercased" in capsys.readouterr().err


def test_vocab_txt_follows_the_settings_beside_it(tmp_path):
    write(tmp_path, {"vocab.txt": WORDS, "tokenizer_config.json": {"do_lower_case": False}})
    assert encode(tmp_path, "Hello hello") == [1, 5]


@pytest.mark.parametrize("named", ["vocab.json", "merges.txt", "."])
def test_vocab_json_with_merges(tmp_path, named):
    ids = {token: number for number, token in enumerate([*ALPHABET, "Ġa", "<|endoftext|>"])}
    write(tmp_path, {"vocab.json": ids, "merges.txt": "#version: 0.2\r\nĠ a\r\n"})
    assert encode(tmp_path / named, "a a<|endoftext|>", "special") == [97, 256, 257]


def test_a_folder_says_where_its_files_disagree(tmp_path):
    settings = {"add_bos_token": True, "added_tokens_decoder": {"3": {"content": "<new>"}}}
    files = {
        "tokenizer.json": {"model": MODEL},
        "vocab.json": {"a": 1, "b": 0},
        "tokenizer_config.json": settings,
    }
    write(tmp_path, files)
    notes = import_tokenizer(str(tmp_path), Hints()).notes
    for note, subject in zip(notes, ["'a' is 1 there and 0 here", "add_bos_token", "<new>"], strict=True):
        assert subject in note
        assert note.endswith("Followed tokenizer.json.")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"model": MODEL | {"dropout": 0.1}}, "dropout"),
        ({"model": MODEL | {"novelty": 1}}, "model: the setting novelty"),
        ({"model": MODEL, "novelty": 1}, "the setting novelty"),
        ({"model": MODEL, "version": "3.0"}, "version 3.0"),
        (
            {"model": MODEL, "normalizer": {"type": "Sequence", "normalizers": [{"type": "New"}]}},
            "the type New",
        ),
        ({"model": MODEL, "decoder": {"type": "Fuse", "tight": True}}, "decoder: the setting tight"),
        ({"model": MODEL | {"merges": ["b a"]}}, "gives no token"),
        ({"model": MODEL | {"merges": [7]}}, "damaged"),
        ({"model": MODEL | {"vocab": 7}}, "model.vocab cannot be 7"),
        ('{"model": {"vocab": {"a', "cut short"),
        ({"hidden_size": "large"}, "name their folder"),
        ("version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("Dear reader,\n", "not a spec or a tokenizer"),
        ("", "empty"),
    ],
)
def test_what_cannot_be_imported_is_refused_by_name(tmp_path, content, message):
    with pytest.raises(TokspecError, match=message):
        open_source(write(tmp_path, {"file.json": content}))


@pytest.mark.parametrize(
    ("pattern", "lifted"),
    [
        (r"'s|'t|\p{N}{1,3}+", "{contractions}|{digits}+"),
        (r"'(?i:[sd]|ll)|x", "{contractions}|x"),
        (r"a(?i:'s|'t)?", "a{contractions}?"),
        (r"[\p{N}+]|'s|'tx*", r"[\p{N}+]|'s|'tx*"),
    ],
)
def test_only_what_builds_the_same_pattern_is_lifted(pattern, lifted):
    assert pattern_step(pattern, "fancy-regex")["pattern"] == lifted


@pytest.mark.parametrize(
    ("pattern", "is_total"),
    [(r" ?\S+|\s", True), (r"\S+|\s+(?!\S)", False), (r"\S?+\S|\s", False), (r"\S*|\s", False)],
)
def test_unmatched_text_is_dropped_only_where_there_is_none(pattern, is_total):
    assert leaves_no_gap(pattern, "oniguruma") == is_total
