"""The lock and its companions as files: written, merged, edited and damaged."""

import json
import lzma
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import tokspec
from support import run_tokspec
from tokspec.pinning import lockfile

LOCK = Path("tokspec.lock")
ADAPTER = """
import json, pathlib, sys
pathlib.Path("started").touch()
for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        reply = {"protocol": 1, "name": "port", "version": "1", "ops": ["encode"]}
    else:
        reply = {"results": [list(text.replace("\\0", "WRONG").encode()) for text in request["texts"]]}
    print(json.dumps(reply), flush=True)
"""


@pytest.fixture(scope="module")
def pinned(tmp_path_factory):
    """The project's own engines, pinned once."""
    for name in ("tiktoken", "tokenizers", "sentencepiece"):
        pytest.importorskip(name)
    folder = tmp_path_factory.mktemp("pinned")
    tokspec.pin("tiny-bpe", ["tokenizers", "tiktoken"], depth="golden", lock=folder / LOCK)
    tokspec.pin("tiny-unigram", "sentencepiece", depth="golden", lock=folder / LOCK)
    return folder


@pytest.fixture
def project(pinned, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(pinned, tmp_path / "project"))


@pytest.fixture
def empty(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files():
    return {str(path): path.read_bytes() for path in Path().glob("tokspec.lock*/*")} | {"": LOCK.read_bytes()}


def edit(old, new, count=1):
    assert old in LOCK.read_text()
    LOCK.write_text(LOCK.read_text().replace(old, new, count))


def companion():
    return next(Path().glob("*.d/tiny-bpe.*"))


def test_bare_check_replays_every_pin(project):
    done = run_tokspec("check", "--format", "json")
    results = json.loads(done.stdout)["results"]
    assert (done.returncode, done.stderr) == (0, "")
    assert [r["engine"] for r in results] == ["tiktoken", "tokenizers", "sentencepiece"]
    assert min(r["cases"] for r in results) > 300


def test_a_named_pair_is_replayed_if_it_is_pinned(project):
    pair = ["check", "tiny-bpe", "-e", "tokenizers"]
    assert run_tokspec(*pair).returncode == 0
    assert run_tokspec(*pair, "--no-lock", "--depth", "golden").returncode == 1
    deeper = run_tokspec(*pair, "--depth", "exhaustive")
    assert deeper.returncode == 2 and "pinned with other cases" in deeper.stderr


def test_pinning_again_gives_the_same_bytes_and_keeps_notes(project):
    edit('note: ""', "note: ours")
    edit('            note: ""', '            note: "known: upstream"')
    before = files()
    tokspec.pin("tiny-bpe", "tiktoken")
    assert files() == before
    tokspec.pin()
    assert files() == before


def test_removing_a_pair_keeps_the_others_and_no_stale_file(project):
    assert run_tokspec("pin", "--remove", "tiny-bpe", "-e", "tokenizers").returncode == 0
    assert run_tokspec("pin", "--remove", "tiny-unigram").returncode == 0
    assert [(r.engine, r.verdict) for r in tokspec.check(lock=LOCK).results] == [("tiktoken", "agrees")]
    assert len(files()) == 2
    assert "does not pin tiny-unigram" in run_tokspec("pin", "--remove", "tiny-unigram").stderr


def test_a_kill_before_the_lock_is_replaced_leaves_the_old_pins(project, monkeypatch):
    write, before = lockfile.write_atomically, LOCK.read_bytes()

    def dying(path, content):
        if path == LOCK:
            raise KeyboardInterrupt
        write(path, content)

    monkeypatch.setattr(lockfile, "write_atomically", dying)
    with pytest.raises(KeyboardInterrupt):
        tokspec.pin("tiny-bpe", "tiktoken", golden=False)
    assert LOCK.read_bytes() == before and tokspec.check("tiny-bpe", lock=LOCK).ok


def test_a_bom_and_crlf_change_nothing(project):
    LOCK.write_bytes(b"\xef\xbb\xbf" + LOCK.read_bytes().replace(b"\n", b"\r\n"))
    assert tokspec.check("tiny-bpe", "tokenizers", lock=LOCK).ok


def recompressed():
    companion().write_bytes(lzma.compress(lzma.decompress(companion().read_bytes()).replace(b"265", b"266")))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda: companion().unlink(), "is missing"),
        (lambda: companion().write_bytes(companion().read_bytes()[:-9]), "damaged or was edited"),
        (recompressed, "damaged or was edited"),
        (lambda: companion().write_text("version https://git-lfs.github.com/spec/v1\n"), "Git LFS pointer"),
        (lambda: edit("actual: [265, 265]", "actual: [265, 266]"), "out of step"),
        (lambda: edit("digit_group: 3", "digit_group: 2"), "out of step"),
        (lambda: edit("tokspec_lock: 1", "tokspec_lock: 2"), "newer than this tokspec"),
        (lambda: edit("pins:\n", "<<<<<<< HEAD\npins:\n=======\n>>>>>>> b\n"), "lock:3: an unresolved merge"),
        (lambda: edit("engine: tiktoken", "engine: tiktoken==0.1"), "no version"),
        (lambda: edit("engine: tiktoken", "engine: tiktoken:/etc/ranks"), "relative path"),
        (lambda: edit("depth: golden", "depth: golden\n        python: ./python"), "python: unknown key"),
        (lambda: edit("companion: ", "companion: ../"), "lock's .d folder"),
        (lambda: edit("timeout: 10", "timeout: soon"), "Give seconds"),
        (lambda: LOCK.write_text(""), "not a lock file"),
        (lambda: LOCK.write_text("tokspec_lock: 1\npins: []\n"), "pins nothing"),
    ],
)
def test_damage_is_named(project, damage, message):
    damage()
    with pytest.raises(tokspec.TokspecError, match=message):
        tokspec.check(lock=LOCK)


def test_pinning_again_mends_a_lost_companion(project):
    before = files()
    companion().unlink()
    tokspec.pin("tiny-bpe")
    assert files() == before


def test_a_missing_engine_cannot_be_decided(project, tmp_path):
    bare = tmp_path / "python"
    bare.write_text(f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n')
    bare.chmod(0o755)
    report = tokspec.check("tiny-bpe", "tiktoken", lock=LOCK, python=str(bare))
    assert (report.exit_status, report.results[0].verdict) == (2, "missing")


def test_a_changed_catalogue_does_not_reach_a_pin(project, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TOKSPEC_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("tokspec.pinning.freezing.CATALOGUE", tmp_path / "gone")
    assert tokspec.check("tiny-bpe", lock=LOCK).ok
    assert "frozen in the lock holds" in capsys.readouterr().err


def test_bare_check_needs_a_lock(empty):
    done = run_tokspec("check")
    assert done.returncode == 2 and "no tokspec.lock" in done.stderr


def test_a_command_runs_only_when_it_is_given_again(empty, tmp_path):
    Path("port.py").write_text(ADAPTER)
    engine = f"cmd:{sys.executable} {tmp_path}/port.py"
    assert run_tokspec("pin", "bytes", "-e", engine, "--depth", "golden").returncode == 0
    assert yaml.safe_load(LOCK.read_text())["pins"][0]["engines"][0]["engine"].endswith(" port.py")
    Path("started").unlink()
    for command in ("check", "pin"):
        done = run_tokspec(command)
        assert done.returncode == 2 and "never starts a command" in done.stderr
    assert not Path("started").exists()
    assert run_tokspec("check", "-e", engine).returncode == 0
    Path("port.py").write_text(ADAPTER.replace("WRONG", "OTHER"))
    done = run_tokspec("check", "-e", engine)
    assert done.returncode == 1 and "another wrong answer" in done.stdout


def model_folder():
    from tokspec.sources.specs import open_source
    from tokspec_adapters.writers import write_as_written

    pytest.importorskip("tokenizers")
    Path("model").mkdir()
    (file := Path("model/tokenizer.json")).write_bytes(
        write_as_written("tokenizer-json", open_source("tiny-gpt2").tokenizer)
    )
    return file


@pytest.mark.parametrize(
    ("spec", "engine"),
    [
        ("model", "tokenizers"),
        ("model/tokenizer.json", "tokenizers"),
        ("tiny-gpt2", "tokenizers:model"),
        ("model.yaml", "tokenizers"),
    ],
)
def test_an_edited_model_is_a_finding(empty, tmp_path, monkeypatch, spec, engine):
    model_folder()
    if spec == "model.yaml":
        assert run_tokspec("import", "model", "-o", spec).returncode == 0
    tokspec.pin(spec, engine.replace(":", f":{tmp_path}/"), depth="golden")
    assert str(tmp_path) not in LOCK.read_text()
    monkeypatch.chdir(shutil.copytree(tmp_path, tmp_path / "elsewhere"))
    Path("model/README.md").write_text("Not part of the tokenizer.")
    assert tokspec.check(lock=LOCK).ok
    file = Path("model/tokenizer.json")
    content = json.loads(file.read_bytes())
    file.write_text(json.dumps(content, indent=3))
    [finding] = tokspec.check(lock=LOCK).results[0].findings
    assert (finding.cause, finding.count, finding.accepted) == ("changed-file", 0, False)
    del content["model"]["merges"][0]
    file.write_text(json.dumps(content))
    report = tokspec.check(lock=LOCK)
    [finding] = report.results[0].findings
    assert report.exit_status == 1 and "model/tokenizer.json was edited" in finding.summary
    assert tokspec.load("tiny-gpt2").encode(finding.text) == finding.expected != finding.actual
    assert all(report.render(name) for name in ("text", "json"))


def test_a_checkout_with_autocrlf_keeps_a_pin_or_names_the_cause(empty, monkeypatch):
    file = model_folder()
    file.write_text(json.dumps(json.loads(file.read_bytes()), indent=1))
    assert run_tokspec("import", "model", "-o", "model.yaml").returncode == 0
    tokspec.pin(["tiny-gpt2", "model"], "tokenizers", depth="golden")
    for command in ("init -q", "add .", "-c core.autocrlf=true checkout-index -a --prefix=windows/"):
        subprocess.run(["git", *command.split()], check=True)
    monkeypatch.chdir("windows")
    assert b"\r\n" in LOCK.read_bytes() and tokspec.check("tiny-gpt2", lock=LOCK).ok
    [finding] = tokspec.check("model", lock=LOCK).results[0].findings
    assert "model/tokenizer.json has other line ends" in finding.summary
    with pytest.raises(tokspec.TokspecError, match="Only its line ends differ"):
        tokspec.load("model.yaml")
