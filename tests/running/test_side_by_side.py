import json
import os
import signal
import subprocess
import sys

from support import eventually, run_tokspec

GOLDEN = ["--depth", "golden", "-e", "tiktoken", "-e", "re-short", "--format", "json"]


def results(*specs):
    return json.loads(run_tokspec("report", *specs, *GOLDEN).stdout)["results"]


def test_several_specs_give_what_each_gives_alone():
    together = results("tiny-bpe", "gpt2-pattern")
    assert together == results("tiny-bpe") + results("gpt2-pattern")
    assert [result["verdict"] for result in together] == ["agrees", "diverges"] * 2


def test_an_error_in_one_spec_is_told_as_it_is_alone():
    done, alone = (run_tokspec("check", *specs, *GOLDEN, "--accept", "unicode-versio") for specs in (
        ["tiny-bpe", "bytes"], ["bytes"]
    ))  # fmt: skip
    assert (done.returncode, done.stderr) == (2, alone.stderr)
    assert "Did you mean unicode-version?" in done.stderr


def test_ctrl_c_leaves_no_process_and_no_file_behind(tmp_path):
    def running():
        listing = subprocess.run(["ps", "axeww"], capture_output=True, text=True, errors="replace").stdout
        return [line for line in listing.splitlines() if f"TMPDIR={tmp_path}" in line]

    command = [sys.executable, "-m", "tokspec", "report", "tiny-bpe", "bytes", "--depth", "exhaustive"]
    with subprocess.Popen(
        [*command, "-e", "tiktoken"],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        eventually(lambda: list(tmp_path.glob("tokspec-*/*")) and "tiktoken_worker" in "".join(running()))
        run.send_signal(signal.SIGINT)
        assert b"Traceback" not in run.communicate()[1]
    assert run.returncode == 130
    eventually(lambda: not running())
    assert not list(tmp_path.iterdir())
