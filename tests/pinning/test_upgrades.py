"""A later tokspec may make an engine's file otherwise. The pinned engine must still get what it got then."""

import hashlib
import json
import sys
from pathlib import Path

import pytest

import tokspec
from support import source
from tokspec.pinning import given
from tokspec_adapters.writers import tokenizer_json_file, write_as_written
from tokspec_reference.errors import UnsupportedError

LOCK = "tokspec.lock"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    for name in ("tiktoken", "tokenizers"):
        pytest.importorskip(name)
    monkeypatch.chdir(tmp_path)


def upgrade(monkeypatch, *edits):
    write = tokenizer_json_file.write

    def later(tokenizer):
        content = write(tokenizer)
        for old, new in edits:
            assert old in content
            content = content.replace(old, new)
        return content

    monkeypatch.setattr(tokenizer_json_file, "write", later)


@pytest.mark.parametrize("tail_bytes", [given.TAIL_BYTES, 2_500], ids=["whole", "ends"])
def test_a_file_with_another_method_does_not_reach_a_pin(monkeypatch, tail_bytes):
    monkeypatch.setattr(given, "TAIL_BYTES", tail_bytes)
    tokspec.pin("tiny-bpe", "tokenizers", depth="golden")
    upgrade(monkeypatch, (b"{1,3}+", b"{1,3}"))
    assert tokspec.check("tiny-bpe", "tokenizers", depth="golden").results[0].verdict == "agrees"
    report = tokspec.check(lock=LOCK)
    assert report.ok and [f.cause for f in report.results[0].findings] == ["counted-possessive"]


def test_neither_does_a_refusal_to_write_it(monkeypatch):
    def refuse(_):
        raise UnsupportedError("no longer")

    tokspec.pin("tiny-bpe", "tokenizers", depth="golden")
    monkeypatch.setattr(tokenizer_json_file, "write", refuse)
    assert tokspec.check(lock=LOCK).ok


@pytest.mark.parametrize(
    ("engine", "module"), [("tiktoken", "writers.tiktoken_file"), ("regex", "engines.splitters")]
)
def test_neither_does_a_pattern_that_goes_beside_the_file(monkeypatch, engine, module):
    tokspec.pin("tiny-bpe", engine, depth="golden")
    monkeypatch.setattr(f"tokspec_adapters.{module}.build_pattern", lambda _: r"[\s\S]")
    assert tokspec.check(lock=LOCK).ok


def test_tables_that_are_written_otherwise_blame_no_engine(monkeypatch):
    monkeypatch.setattr(given, "TAIL_BYTES", 2_500)
    tokspec.pin("tiny-bpe", "tokenizers", depth="golden")
    upgrade(monkeypatch, (b'"merges":', b'"merges": '))
    assert tokspec.check(lock=LOCK).ok
    upgrade(monkeypatch, (b"{1,3}+", b"{1,3}"))
    report = tokspec.check(lock=LOCK)
    assert (report.exit_status, report.results[0].findings) == (2, [])
    assert "may not be the engine's" in report.problems[0]


@pytest.mark.parametrize(
    ("spec", "format_name", "start", "size", "digest"),
    [
        ("cl100k_base", "tokenizer-json", b'"vocab":', 4_641_000, "3869494ba34f3330"),
        ("t5", "tokenizer-json", b'"vocab":', 1_056_000, "e1b6c217721e32e1"),
        ("gpt2", "tiktoken", b"", 834_000, "9fbce0c7cd5a1856"),
        ("gpt2", "gguf", b"tokenizer.ggml.tokens", 1_765_000, "c2840eecc8cfa424"),
        ("mistral-v1", "sentencepiece", b"<unk>", 555_000, "41b924bd4e870acc"),
    ],
)
def test_the_middle_of_a_large_file_never_changes(spec, format_name, start, size, digest):
    """Users' pins rest on these bytes. A writer may change the ends of its file, and never its tables."""
    if format_name == "gguf":
        pytest.importorskip("gguf")
    content = write_as_written(format_name, source(spec).tokenizer)
    assert hashlib.sha256(content[content.index(start) :][:size]).hexdigest()[:16] == digest


def test_a_change_is_named_on_an_engine_whose_file_is_not_the_spec():
    content = json.loads(write_as_written("tokenizer-json", source("tiny-gpt2").tokenizer))
    del content["model"]["merges"][20:60]
    Path("tokenizer.json").write_text(json.dumps(content))
    [finding] = tokspec.pin("tiny-gpt2", "tokenizers:tokenizer.json", depth="golden").results[0].findings
    assert finding.cause == "file-differs"
    # An engine that now follows the spec, whatever its file says.
    right = Path("right.json").resolve()
    right.write_bytes(write_as_written("tokenizer-json", source("tiny-gpt2").tokenizer))
    python = Path("python").resolve()
    python.write_text(
        f'#!/bin/sh\nsed -u s,{right.with_name("tokenizer.json")},{right}, | "{sys.executable}" "$@"\n'
    )
    python.chmod(0o755)
    [finding] = tokspec.check(lock=LOCK, python=str(python)).results[0].findings
    assert finding.cause == "vanished" and "pinned file-differs finding" in finding.summary
    tokspec.pin(python=str(python))
    assert [f.cause for f in tokspec.check(lock=LOCK).results[0].findings] == ["file-differs"]
    assert tokspec.check(lock=LOCK, accept="file-differs").ok
