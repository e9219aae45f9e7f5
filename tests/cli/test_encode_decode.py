import json
import subprocess
import sys

import pytest

from support import run_tokspec, source


def test_encode_prints_the_published_ids():
    source("gpt2")
    assert run_tokspec("encode", "gpt2", "Hello world").stdout == "[15496, 995]\n"
    assert run_tokspec("decode", "gpt2", "[15496,", "995]").stdout == "Hello world"


def test_standard_input_is_not_altered():
    text = "\ufeffa\r\nb\n".encode()
    command = [sys.executable, "-m", "tokspec"]
    ids = subprocess.run([*command, "encode", "bytes"], input=text, capture_output=True).stdout
    assert json.loads(ids) == list(text)
    assert subprocess.run([*command, "decode", "bytes"], input=ids, capture_output=True).stdout == text


def test_json_lines_go_both_ways():
    texts = ["a\u2028b", "", "é\r\n"]
    encoded = run_tokspec("encode", "bytes", "--jsonl", stdin="".join(json.dumps(t) + "\r\n" for t in texts))
    assert [json.loads(line) for line in encoded.stdout.splitlines()] == [list(t.encode()) for t in texts]
    decoded = run_tokspec("decode", "bytes", "--jsonl", stdin=encoded.stdout)
    assert [json.loads(line) for line in decoded.stdout.splitlines()] == texts


@pytest.mark.parametrize(
    ("arguments", "text", "output"),
    [("encode --jsonl", '"a"', b"[97]\n"), ("decode --jsonl", "[97]", b'"a"\n'), ("decode", "97", b"a")],
)
def test_input_as_windows_saves_it(arguments, text, output):
    def run(encoding):
        command = [sys.executable, "-m", "tokspec", *arguments.split(), "bytes"]
        return subprocess.run(command, input=f"{text}\r\n".encode(encoding), capture_output=True)

    assert run("utf-8-sig").stdout == output
    assert b"is UTF-16" in run("utf-16").stderr


def test_a_spec_without_a_model_prints_pieces():
    done = run_tokspec("encode", "gpt2-pattern", "1000000", "--set", "split.digit_group=3")
    assert json.loads(done.stdout) == ["100", "000", "0"]


def test_factored_text_goes_a_line_at_a_time():
    factored = run_tokspec("encode", "lossless-factors", "--factored", stdin="One two\r\nTHREE\n").stdout
    assert len(factored.splitlines()) == 2
    assert (
        run_tokspec("decode", "lossless-factors", "--factored", stdin=factored).stdout == "One two\nTHREE\n"
    )


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["encode", "gtp2", "a"], None, "Did you mean gpt2?"),
        (["encode", "bytes", "--jsonl"], '"a"\nb\n', "line 2 of standard input is not a JSON string"),
        (["encode", "bytes", "--jsonl"], '"a\\ud800"\n', "U+D800, at position 1"),
        (["encode", "bytes", "caf\udce9"], None, "not UTF-8 at byte 3"),
        (["encode", "bytes", "--jsonl"], '"a",\n', "Extra data, at column 4"),
        (["encode", "bytes", "--jsonl"], '{"text": "a"}\n', 'but {"text": "a"}'),
        (["decode", "bytes", "--jsonl"], '[1, "2"]\n', 'It holds "2"'),
        (["decode", "bytes", "256"], None, "no token has the id 256"),
        (["decode", "bytes", "1.5"], None, "1.5 is not an id"),
        (["decode", "gpt2-pattern", "1"], None, "stops after split"),
        (["encode", "bytes", "a", "--factored"], None, "needs a spec with factors"),
        (["check", "bytes", "-e", "tiktokn"], None, "Did you mean tiktoken?"),
        (["check", "bytes", "-e", "regex", "--require", "decod"], None, "Did you mean decode?"),
        (["check", "bytes", "-e", "regex", "--accept", "unexplained"], None, "only a confirmed cause"),
    ],
)
def test_bad_input_gets_a_message(arguments, stdin, message):
    done = run_tokspec(*arguments, stdin=stdin)
    assert done.returncode == 2
    assert message in done.stderr


def test_arguments_are_utf8_under_an_ascii_locale():
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run_tokspec("encode", "bytes", "é", env=env).stdout == "[195, 169]\n"
    done = run_tokspec("encode", "spaces", "aéb", "--set", "split.0.pattern=é|[ab]", env=env)
    assert json.loads(done.stdout) == ["a", "é", "b"]


def test_a_fault_in_tokspec_is_not_reported_as_a_divergence():
    script = "import tokspec.cli, tokspec.sources.specs as s; s.open_source = None; tokspec.cli.main()"
    done = subprocess.run([sys.executable, "-c", script, "encode", "bytes", "a"], capture_output=True)
    assert done.returncode == 2 and b"TypeError" in done.stderr and b"a fault in tokspec" in done.stderr


def test_a_closed_pipe_and_a_full_disk_end_quietly():
    command = [sys.executable, "-m", "tokspec", "cases", "gpt2-pattern", "--depth", "golden"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    done = run_tokspec(*command[3:], "-o", "/dev/full")
    assert (done.returncode, done.stderr) == (2, "tokspec: No space left on device\n")


@pytest.mark.parametrize(
    ("what", "name"), [("specs", "gpt2"), ("engines", "tiktoken"), ("causes", "digit-group")]
)
def test_list(what, name):
    assert name in [row["name"] for row in json.loads(run_tokspec("list", what, "--format", "json").stdout)]
    assert name in run_tokspec("list", what).stdout
