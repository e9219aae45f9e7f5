import os
import signal
import subprocess
import sys

import pytest

import tokspec
from tokspec.testing import assert_conforms


def utf8(text):
    return list(text.encode())


def check(engine, spec="bytes", **options):
    return tokspec.check(spec, engine, depth="golden", **options)


def test_a_closure_runs_in_another_process():
    seen = []
    report = check(lambda text: seen.append(print(text)) or utf8(text))
    assert report.ok and report.results[0].cases > 100
    assert seen == []


def test_an_object_offers_its_methods_and_modes():
    class Port:
        name, version, modes = "port", "1.2", ("plain", "special", "framed")

        def __init__(self):
            tokenizer = tokspec.load("tiny-gpt2")
            self.encode, self.decode, self.split = tokenizer.encode, tokenizer.decode, tokenizer.split

    report = check(Port(), "tiny-gpt2", require="special,decode,split")
    assert report.ok and (report.results[0].engine, report.results[0].version) == ("python:port", "1.2")


def test_a_real_engine_object():
    tiktoken = pytest.importorskip("tiktoken")
    ranks = {bytes([number]): number for number in range(256)}
    encoding = tiktoken.Encoding("mine", pat_str=r"[\s\S]", mergeable_ranks=ranks, special_tokens={})
    assert check(encoding, require="decode").ok


def test_two_lambdas_are_two_engines():
    report = check([lambda text: utf8(text), lambda text: utf8(text.replace("\0", ""))])
    assert [result.verdict for result in report.results] == ["agrees", "diverges"]
    assert len({result.engine for result in report.results}) == 2


def test_a_crash_is_a_finding_about_one_text():
    def encode(text):
        if "\0" in text:
            os.kill(os.getpid(), signal.SIGKILL)
        return utf8(text)

    [finding] = check(encode).results[0].findings
    assert finding.cause == "crash" and "\0" in finding.text


@pytest.mark.parametrize("result", [None, "ids", object(), [1.5]])
def test_a_result_of_another_type_is_an_error(result):
    [finding] = check(lambda text: result, golden=False).results[0].findings
    assert finding.cause == "error" and "TypeError" in finding.failure


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: check(3), "not int"),
        (lambda: check(None), "needs a function"),
        (lambda: check(dict), "Pass an instance"),
        (lambda: tokspec.engine(utf8, modes="specal"), "Did you mean special"),
        (lambda: tokspec.engine(utf8, modes=["plain", "special"]), "parameter named mode"),
    ],
)
def test_a_wrong_engine_is_refused(make, message):
    with pytest.raises(tokspec.TokspecError, match=message):
        make()


@pytest.mark.parametrize(
    ("spec", "engine", "options", "message"),
    [
        ("gpt2-pattern", utf8, {}, "nothing could be compared"),
        ("bytes", utf8, {"require": "decode"}, "decode is required"),
        ("bytes", [], {}, "at least one engine"),
        ("llama3", utf8, {"offline": True}, "was not found"),
    ],
)
def test_what_was_not_tested_does_not_pass(spec, engine, options, message, monkeypatch, tmp_path):
    monkeypatch.setenv("TOKSPEC_VOCAB_PATH", "")
    monkeypatch.setenv("TOKSPEC_CACHE", str(tmp_path))
    with pytest.raises(AssertionError, match=message):
        assert_conforms(spec, engine, depth="golden", **options)


def run_pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-p", "tokspec.testing.plugin", "-q", *arguments]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")


def test_the_fixture_fails_with_the_report_until_it_is_pinned(tmp_path):
    (tmp_path / "test_port.py").write_text(
        """
import sys

def encode(text):
    return list(text.replace("\\0", "").encode())

def test_start_up_loaded_nothing():
    loaded = {name for name in sys.modules if "tokspec" in name}
    assert loaded == {"tokspec", "tokspec.testing", "tokspec.testing.plugin"}

def test_unpinned(tokspec_check):
    tokspec_check("bytes", encode, depth="golden")

def test_pinned(tokspec_check):
    tokspec_check("bytes", encode, depth="golden", lock="port.lock")
"""
    )
    first = run_pytest(tmp_path, "--tokspec-pin").stdout
    assert "1 failed, 2 passed" in first and "FAILED test_port.py::test_unpinned" in first
    assert "bytes on python:encode" in first and "expected" in first and "plugin.py" not in first
    assert run_pytest(tmp_path, "-k", "test_pinned").returncode == 0
