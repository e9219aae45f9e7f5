"""Snippets are run as a reader would run them, in an empty folder."""

import ast
import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import tokspec
from sample_reports import HOSTILE, hostile_report, multilingual_report, saved_report
from support import awkward_texts, source
from tokspec.reports.loading import loading_of
from tokspec.reports.model import Finding, Result
from tokspec.reports.reproducing import literal, snippets
from tokspec.running.trial import ask
from tokspec_adapters.engine import parse_engine
from tokspec_adapters.environments import python_with
from tokspec_adapters.session import Session

either_line = pytest.mark.tokenizers_1
third_party = pytest.mark.slow_install


def shell(code, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(code, shell=True, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True)


def printed_answers(result, finding, folder):
    """Follows the steps up to the Python, and returns the expected and actual answers that it prints."""
    engine = parse_engine(result.engine)
    python = python_with(engine.adapter, engine.version, False) if engine.version else sys.executable
    for step in snippets(result, finding):
        if step.language == "python":
            assert "tokspec" not in step.code
            done = subprocess.run([python, "-c", step.code], cwd=folder, capture_output=True, text=True)
            assert done.returncode == 0, done.stderr
            return [ast.literal_eval(line.split(maxsplit=1)[1]) for line in done.stdout.splitlines()]
        if not any(folder.iterdir()):
            assert shell(step.code, folder).returncode == 0
    raise AssertionError("there is no Python snippet")


@pytest.mark.parametrize(
    ("spec", "engine", "overrides"),
    [
        pytest.param("tiny-bpe", "tokenizers", {}, marks=pytest.mark.tokenizers_0),
        ("tiny-gpt2", "tiktoken", {"unicode.version": "15.0"}),
        ("characters", "sentencepiece", {}),
        ("gpt2-pattern", "re-short", {}),
    ],
)
def test_snippets_show_the_divergences_of_a_real_run(spec, engine, overrides, tmp_path):
    [result] = tokspec.check([spec], [engine], depth="golden", overrides=overrides).results
    assert result.findings
    for finding in result.findings:
        assert printed_answers(result, finding, tmp_path) == [finding.expected, finding.actual]
        assert finding.expected != finding.actual
    explained = shell(snippets(result, result.findings[-1])[-1].code, tmp_path)
    assert explained.returncode == 1
    assert b"first departs" in explained.stdout


@pytest.mark.parametrize(
    ("spec", "engine"),
    [
        pytest.param("tiny-gpt2", "tokenizers", marks=either_line),
        pytest.param("tiny-wordpiece", "tokenizers", marks=either_line),
        pytest.param("tiny-gpt2", "tokie==0.1.4", marks=third_party),
        pytest.param("tiny-gpt2", "fastokens==0.3.5", marks=third_party),
        pytest.param("tiny-sp-bpe", "gigatoken==0.10.0", marks=third_party),
        pytest.param("tiny-gpt2", "transformers==5.27.1", marks=third_party),
        pytest.param("tiny-gpt2", "tokenizers==1.0.1", marks=third_party),
        pytest.param("tiny-wordpiece", "tokenizers==1.0.1", marks=third_party),
        ("tiny-bpe", "tiktoken"),
        ("tiny-unigram", "sentencepiece"),
        ("gpt2-pattern", "regex"),
        ("subword-nmt", "re"),
    ],
)
def test_a_snippet_gets_what_the_adapter_gets_for_each_op_and_mode(spec, engine, tmp_path):
    text = "It's 1234 é_低\t" + "".join(token.text for token in source(spec).tokenizer.added_tokens[:1])
    with Session(parse_engine(engine), source(spec)) as session:
        result = Result(spec, engine, session.version, loading=loading_of(session))
        without_snippet = {"split"} if engine.startswith("transformers") else set()
        for op in {"encode", "split", "decode", "stream"} & set(session.ops) - without_snippet:
            for mode in session.modes if op == "encode" else ["plain"]:
                ids = [70, 80, 300] if op in ("decode", "stream") else None
                asked = text[:8] if (engine, mode) == ("sentencepiece", "framed") else text
                [actual] = ask(session, op, mode, [ids or asked])
                finding = Finding("unexplained", "", asked, mode, actual[:1], actual, 1, op, ids=ids)
                assert printed_answers(result, finding, tmp_path) == [actual[:1], actual], (op, mode)


def test_a_long_answer_is_shown_around_its_first_difference(tmp_path):
    result = saved_report().results[1]
    pieces = ["a", "\n"] * 500
    finding = replace(result.findings[0], text="a\n" * 500 + "1½", expected=[*pieces, "1½"])
    finding.actual = [*pieces, "1", "½"]
    assert printed_answers(result, finding, tmp_path) == [finding.expected[-5:], finding.actual[-6:]]


def test_a_publishers_file_is_named_by_address_and_a_users_by_path():
    finding, path = saved_report().results[0].findings[0], source("gpt2").published("tokenizer-json")
    steps = []
    for engine in ("tokenizers", f"tokenizers:{path}"):
        with Session(parse_engine(engine), source("gpt2")) as session:
            steps.append(
                snippets(Result("gpt2", engine, session.version, loading=loading_of(session)), finding)[0]
            )
    assert "https://huggingface.co/openai-community/gpt2/resolve/main/tokenizer.json" in steps[0].code
    assert source("gpt2").spec["vocabulary"]["sha256"] in steps[0].caption
    assert f"from_file({str(path)!r})" in steps[1].code


def test_a_command_gets_the_protocol_exchange():
    [result] = multilingual_report().results
    finding = result.findings[0]
    request, reply, _ = snippets(result, finding)[0].code.splitlines()
    assert json.loads(request[2:]) == {"op": "split", "texts": [finding.text]}
    assert json.loads(reply[2:]) == {"results": [finding.actual]}


def test_literals_are_exact():
    for text in [HOSTILE, "\\", "a\\d\\\\", " " * 40_000 + "x", *awkward_texts(300, extra=["ab" * 30, "\\"])]:
        assert literal(text).isascii()
        assert eval(literal(text)) == text


def test_hostile_text_stays_data_in_a_snippet():
    result = hostile_report().results[0]
    _, python, _ = snippets(result, result.findings[0])
    nodes = list(ast.walk(ast.parse(python.code)))
    assert HOSTILE in [node.value for node in nodes if isinstance(node, ast.Constant)]
    assert "document" not in [node.id for node in nodes if isinstance(node, ast.Name)]
