"""Real child processes: a wrong engine is a finding, a broken adapter is not, and none is left behind."""

import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import tokspec
from support import eventually, is_running, run_tokspec, source
from tokspec_adapters.channel import AdapterError
from tokspec_adapters.engine import parse_engine
from tokspec_adapters.session import Session

FATAL = "\u200d"


def faulty(*arguments):
    script = Path(__file__).with_name("faulty_adapter.py")
    return "cmd:" + shlex.join(map(str, [sys.executable, "-S", script, *arguments]))


def answers(fault, texts, timeout=10):
    with Session(parse_engine(faulty(fault)), source("bytes"), timeout) as session:
        return session.ask("encode", "plain", texts)


def check(fault, timeout=10):
    return tokspec.check("bytes", faulty(fault), depth="golden", timeout=timeout)


def test_a_crash_is_the_answer_for_its_text_alone():
    before, crash, after = answers("crashes", ["a", f"b{FATAL}", "c"])
    assert (before, crash.kind, after) == ([97], "crash", [99])
    assert "signal 9" in crash.message
    assert "panic: out of range" in crash.message


def test_a_hang_is_the_answer_for_its_text_alone():
    before, hang, after = answers("hangs", ["a", f"ab{FATAL}", "c"], timeout=1)
    assert (before, hang.kind, after) == ([97], "timeout", [99])


def test_one_error_for_a_whole_request_is_traced_to_its_text():
    before, error, after = answers("whole-error", ["a", FATAL, "c"])
    assert (before, error.kind, error.message, after) == ([97], "error", "no joiners", [99])


def test_a_crash_is_one_finding_with_the_shortest_text_and_the_run_goes_on():
    report = check("crashes")
    [finding] = report.results[0].findings
    assert (report.exit_status, finding.cause, finding.text) == (1, "crash", FATAL)
    assert report.results[0].cases > 0.9 * check("none").results[0].cases


def test_the_timeout_is_for_a_text_and_not_for_a_request():
    assert answers("slow", ["a"] * 250, timeout=1.5) == [[97]] * 250


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("log-before", "printed 'loading...' where a JSON reply was due. Send logs to standard error"),
        ("log-after", "printed 'done'"),
        ("json-log-after", "has no list of results: {'level': 'info'}"),
        ("error-log-after", "result"),
        ("error-log-before", "result"),
        ("lookalike-before", "results for"),
        ("lookalike-after", "results for"),
        ("replies-twice", "results for"),
        ("too-few", "results for"),
        ("indented", "Write each reply on one line"),
        ("strings", "must be a list of whole numbers"),
        ("floats", "must be a list of whole numbers"),
        ("booleans", "must be a list of whole numbers"),
        ("objects", "must be a list of whole numbers"),
        ("oversized", "longer than 256,000,000 bytes"),
        ("exits-early", "must run until its input ends"),
        ("exits-early-badly", "no one text is the cause"),
        ("crashes-on-all", "fails on every encode request"),
        ("no-flush", "flush its output"),
        ("cannot-start", "did not answer hello: exit status 1: ImportError: no module named my_port"),
        ("other-protocol", '"protocol": 1'),
        ("unknown-mode", "plain, special, framed"),
    ],
)
def test_a_broken_adapter_is_never_a_finding(fault, message):
    report = check(fault, timeout=0.5 if fault == "no-flush" else 10)
    [result] = report.results
    assert (report.exit_status, result.verdict, result.findings) == (2, "error", [])
    assert message in result.reason or "more replies than it had requests" in result.reason


@pytest.mark.parametrize(
    "fault", ["lookalike-before", "lookalike-after", "replies-twice", "error-log-before", "error-log-after"]
)
def test_a_stray_line_is_noticed_even_when_it_would_do_as_every_reply(fault):
    with (
        pytest.raises(AdapterError, match="more replies than it had requests"),
        Session(parse_engine(faulty(fault)), source("bytes")) as session,
    ):
        for text in "abc":
            session.ask("encode", "plain", [text])


@pytest.mark.parametrize("fault", ["none", "go-habits", "ignores-the-end"])
def test_harmless_habits_cause_no_finding(fault):
    assert check(fault).results[0].verdict == "agrees"


@pytest.mark.parametrize(("fault", "read"), [("go-habits", 2), ("larger-buffer", 3), ("none", 4)])
def test_a_text_too_long_for_the_line_reader_is_left_out(fault, read):
    texts = ["", "a" * 60_000, "a" * 100_000, "a" * 300_000]
    *results, last = answers(fault, [*texts, "b"])
    assert results[:read] == [list(text.encode()) for text in texts[:read]]
    assert [result.kind for result in results[read:]] == ["not-run"] * (4 - read)
    assert last == [98]


def test_a_command_that_does_not_exist_is_exit_2():
    done = run_tokspec("check", "bytes", "--depth", "golden", "-e", "cmd:./no-such-program")
    assert done.returncode == 2
    assert "cannot start ./no-such-program" in " ".join(done.stdout.split())


def start_tokspec(engine, **pipes):
    command = [sys.executable, "-m", "tokspec", "report", "bytes", "--depth", "golden", "-e", engine]
    # A shell has its background jobs ignore Ctrl-C, and children inherit that.
    return subprocess.Popen(command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_a_signal_leaves_no_process_behind(tmp_path, number):
    ids = tmp_path / "ids"
    with start_tokspec(faulty("hangs-with-a-child", ids), stderr=subprocess.PIPE) as run:
        eventually(lambda: ids.exists() and ids.read_text().endswith("\n"))
        assert all(map(is_running, ids.read_text().split()))
        run.send_signal(number)
        assert b"Traceback" not in run.communicate()[1]
    assert run.returncode == 128 + number
    assert not any(map(is_running, ids.read_text().split()))


def test_a_closed_pipe_leaves_no_process_behind(tmp_path):
    ids, (reading, writing) = tmp_path / "ids", os.pipe()
    os.close(reading)
    with start_tokspec(faulty("records-its-id", ids), stdout=writing, stderr=subprocess.PIPE) as run:
        os.close(writing)
        assert run.communicate()[1] == b""
    assert not is_running(ids.read_text().strip())
