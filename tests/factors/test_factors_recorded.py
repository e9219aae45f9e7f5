"""Against answers that tools/record_marian.py took from the real Marian."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

import tokspec
from support import shared
from tokspec.factoring.lint import problems
from tokspec_adapters.writers.fsv_file import table_file
from tokspec_reference.errors import TextError, VocabularyError
from tokspec_reference.vocabulary.readers import read_vocabulary

ABOUT, *RECORDS = map(json.loads, Path(__file__).with_name("marian-answers.jsonl").read_text().splitlines())
LOADED = [record for record in RECORDS if record["loads"]]


def id_or_none(table, token):
    try:
        return table.token_id(token)
    except TextError:
        return None


def test_the_recording_covers_what_it_should():
    counts = {len(read_vocabulary("fsv", record["fsv"].encode()).table.groups) for record in LOADED}
    assert counts >= {1, 2, 3, 4, 5}
    assert len(RECORDS) - len(LOADED) > 50
    assert sum(None in record["ids"].values() for record in LOADED) > 10


def test_ids_are_marians_and_stay_so_when_the_file_is_written_again():
    for record in LOADED:
        table = read_vocabulary("fsv", record["fsv"].encode()).table
        for each in (table, read_vocabulary("fsv", table_file(table)).table):
            assert {token: id_or_none(each, token) for token in record["ids"]} == record["ids"], record["fsv"]


def test_lint_has_an_error_for_exactly_the_files_and_tokens_that_marian_refuses(tmp_path):
    fsv, text = tmp_path / "v.fsv", tmp_path / "text"
    for record in RECORDS:
        fsv.write_bytes(record["fsv"].encode())
        ids = record.get("ids", {})
        text.write_bytes("\n".join(ids).encode())
        errors = [problem for problem in problems(str(fsv), [text]) if problem.severity == "error"]
        assert all(problem.fix for problem in errors)
        if record["loads"]:
            aborting = {f"{text}:{line}" for line, number in enumerate(ids.values(), 1) if number is None}
            assert {problem.place for problem in errors} == aborting, record["fsv"]
        else:
            assert errors, record["fsv"]
            with pytest.raises(VocabularyError):
                read_vocabulary("fsv", record["fsv"].encode())


def test_the_public_vectors_get_marians_ids():
    folder = shared("public-vectors/marian")
    tokenizer = tokspec.load(folder / "vocab.en.fsv")
    ids = [tokenizer.encode(line) for line in (folder / "text.in").read_text(encoding="utf-8").splitlines()]
    assert sha256(json.dumps(ids).encode()).hexdigest() == ABOUT["public_vectors_sha256"]
