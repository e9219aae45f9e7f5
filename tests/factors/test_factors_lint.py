from pathlib import Path

import pytest

from support import source
from tokspec.factoring import text_lint
from tokspec.factoring.lint import problems
from tokspec_reference.errors import UnsupportedError


def found(tmp_path, fsv=None, text=None):
    spec, texts = "marian-factors", []
    if fsv is not None:
        Path(spec := str(tmp_path / "v.fsv")).write_bytes(fsv)
    if text is not None:
        (texts := [tmp_path / "text"])[0].write_bytes(text)
    return [(p.place.partition(":")[2], p.severity, p.check) for p in problems(spec, texts)]


def test_every_fault_of_a_file_is_reported_once_with_its_line(tmp_path):
    lines = [
        "\ufeff_lemma",
        "_cb",
        "cb0 : _cb",
        "_c",
        "c0 : _c # lower",
        "</s> : _lemma _has_c",
        "for: _lemma _has_c",
        "#x : _lemma _has_c",
        "for : _lemma",
        "to : _lemma _has_s",
        "_x : _lemma",
        "c0 : _lemma",
        "# a real comment",
    ]
    assert found(tmp_path, "\r\n".join(lines).encode() + b"\n\xe9 : _lemma") == [
        ("1", "error", "bom"),
        ("3", "warning", "captured-factor"),
        ("5", "error", "trailing-comment"),
        ("6", "error", "required-lemma"),
        ("7", "error", "syntax"),
        ("8", "warning", "comment-lemma"),
        ("9", "error", "duplicate"),
        ("10", "error", "undeclared-group"),
        ("11", "error", "underscore"),
        ("12", "warning", "reserved-name"),
        ("14", "error", "not-utf8"),
        ("", "error", "required-lemma"),
    ]


def test_every_fault_of_a_text_is_reported_with_its_line(tmp_path):
    text = "\ufeffthe|c0|s0\r\nthe|c0\r\nzebra|c0|s0 the|c7|s0\n<unk>|s0 |\n"
    text += "the|c0|c1|s0\nthe|c0|s0\t.|c0|s0\nthe|c0\n"
    assert found(tmp_path, text=text.encode() + b"\xff\nzebra|c1|s0") == [
        ("2", "error", "missing-factor"),
        ("4", "error", "extra-factor"),
        ("4", "error", "no-lemma"),
        ("7", "error", "missing-factor"),
        ("8", "error", "unreadable"),
        ("1", "warning", "bom"),
        ("3", "warning", "unknown-lemma"),
        ("3", "warning", "unknown-factor"),
        ("5", "warning", "overridden-factor"),
        ("6", "warning", "tab"),
    ]


def test_bare_carriage_returns_are_named(tmp_path):
    assert found(tmp_path, b"_lemma\r</s> : _lemma\r<unk> : _lemma\r") == [("1", "error", "line-ends")]
    assert found(tmp_path, text=b"the|c0|s0\rfor|c0|s0") == [("1", "warning", "line-ends")]


def test_what_tokspec_writes_is_clean(tmp_path):
    line = source("marian-factors").tokenizer.factored("The #1 a_b|c: \\ é")
    assert found(tmp_path, text=line.encode()) == []


def test_a_flood_of_errors_is_cut_short(tmp_path, monkeypatch):
    monkeypatch.setattr(text_lint, "MAX_LISTED", 2)
    assert [check for _, _, check in found(tmp_path, text=b"the|c0\n" * 9)] == [
        *["missing-factor"] * 2,
        "unlisted",
    ]


def test_text_needs_a_spec_with_factors(tmp_path):
    with pytest.raises(UnsupportedError, match="no factors section"):
        problems("bytes", [tmp_path / "text"])
