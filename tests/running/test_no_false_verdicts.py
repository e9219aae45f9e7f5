"""Faults that once passed, or got a cause that only fitted by chance."""

import shlex
import sys

import pytest

import tokspec
from support import run_tokspec

ADAPTER = """
import json, os, sys, tokspec
right, cache = tokspec.load("tiny-gpt2"), {{}}
for line in sys.stdin:
    request = json.loads(line)
    texts = request.get("texts")
    if request["op"] == "hello":
        reply = {{"protocol": 1, "ops": ["encode", "decode"]}}
    else:
        reply = {{"results": {results} if texts else [right.decode(ids) for ids in request["ids"]]}}
    print(json.dumps(reply), flush=True)
"""
RIGHT = "[right.encode(text) for text in texts]"
SHIFTED = "[[number + 1 for number in right.encode(text)] for text in texts]"


def adapter(folder, results):
    (folder / "adapter.py").write_text(ADAPTER.format(results=results))
    return "cmd:" + shlex.join([sys.executable, str(folder / "adapter.py")])


def causes(report):
    return {finding.cause for finding in report.results[0].findings}


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        (
            "[[n for line in text.splitlines(True) for n in right.encode(line)] for text in texts]",
            "unexplained",
        ),
        ("[[] for text in texts]", "unexplained"),
        ("[right.encode(text) for text in sorted(texts)]", "inconsistent"),
        ("[cache.setdefault(text[:3], right.encode(text)) for text in texts]", "inconsistent"),
        ("[right.encode(text.strip()) for text in texts]", "spaces"),
    ],
    ids=["line by line", "a stub", "out of order", "a bad cache key", "strip"],
)
def test_a_small_run_names_no_chance_cause(tmp_path, results, expected):
    assert causes(tokspec.check("tiny-gpt2", adapter(tmp_path, results), depth="golden")) == {expected}


def test_an_adapter_that_dies_only_on_batches_does_not_pass(tmp_path):
    report = tokspec.check(
        "tiny-gpt2", adapter(tmp_path, f"(os.abort() if texts[20:] else {RIGHT})"), depth="golden"
    )
    assert report.exit_status == 2
    assert "on none alone" in report.problems[0]


def test_requiring_encode_fails_if_texts_were_refused(tmp_path):
    engine = adapter(tmp_path, '[{"unsupported": "not yet"} for text in texts]')
    assert tokspec.check("tiny-gpt2", engine, depth="golden", require="encode").exit_status == 2


def test_a_wrong_vocabulary_cannot_be_accepted():
    with pytest.raises(tokspec.TokspecError, match="stops the run"):
        tokspec.check("tiny-gpt2", "tiktoken", accept="wrong-vocabulary")


def test_against_does_not_put_the_baselines_habit_in_the_specs_mouth():
    [finding] = (
        tokspec.check("tiny-bpe", "tiktoken", against="tokenizers", depth="golden").results[0].findings
    )
    assert "the spec says" not in finding.summary
    assert "is right by the spec" in finding.summary


def test_scan_compares_ids_and_probes_the_vocabulary(tmp_path):
    (tmp_path / "corpus.txt").write_text("one two\n")
    arguments = ["scan", "tiny-gpt2", tmp_path / "corpus.txt", "-e", adapter(tmp_path, SHIFTED)]
    alone, with_a_splitter = run_tokspec(*arguments), run_tokspec(*arguments, "-e", "regex")
    assert (alone.returncode, "wrong-vocabulary" in alone.stdout) == (1, True)
    assert (with_a_splitter.returncode, "regex has no encode" in with_a_splitter.stderr) == (2, True)
