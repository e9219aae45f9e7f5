import gzip
import json
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from support import eventually, is_running, run_tokspec

SECRET = "my password is correct horse battery staple"
FILLER = "The quick brown fox didn't jump over the lazy dog. " * 20


def scan(*arguments, env=None):
    done = run_tokspec("scan", *arguments, "--format", "json", env=env)
    return done, json.loads(done.stdout or "{}").get("results")


def documents(count):
    return [
        f"{SECRET} snake_case {FILLER}" if row % 10 == 3 else f"{row} {FILLER}" for row in range(1, count + 1)
    ]


@pytest.fixture(scope="module")
def large_corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "large.txt"
    path.write_text("\n".join(documents(8_000)))
    return path


@pytest.fixture(scope="module")
def large_scan(large_corpus):
    arguments = ["gpt2-pattern", large_corpus, "-e", "regex", "-e", "re-short"]
    return arguments, scan(*arguments)[1]


def test_shares_causes_and_places_with_no_document_in_the_report(large_scan, large_corpus):
    agreeing, diverging = large_scan[1]
    assert (agreeing["verdict"], agreeing["cases"]) == ("agrees", 8_000)
    [finding] = diverging["findings"]
    assert (finding["cause"], finding["text"], finding["count"]) == ("underscore-lost", "_", 800)
    assert (finding["file"], finding["row"], finding["tokens"]) == (str(large_corpus), 3, 800)
    assert diverging["corpus"]["affected_documents"] == 800
    assert "password" not in json.dumps(large_scan[1])


def test_each_format_gives_the_same_counts(tmp_path):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    texts = documents(20)
    (tmp_path / "a.txt").write_text("\ufeff" + "\r\n".join(texts))
    (tmp_path / "a.jsonl.gz").write_bytes(
        gzip.compress("".join(json.dumps({"text": t}) + "\n" for t in texts).encode())
    )
    parquet.write_table(pyarrow.table({"text": texts}), tmp_path / "a.parquet")
    done, [result] = scan("tiny-bpe", "-e", "tiktoken", *tmp_path.iterdir())
    assert (done.returncode, result["verdict"], result["cases"]) == (0, "agrees", 60)


def test_unreadable_rows_are_named_and_never_pass(tmp_path):
    corpus = tmp_path / "rows.jsonl"
    corpus.write_bytes(b'{"body": "fine"}\n{"body": 7}\nnot json\n{"body": "\xff"}\n')
    done, [result] = scan("tiny-bpe", "-e", "tiktoken", corpus, "--field", "body")
    assert (done.returncode, result["cases"], result["corpus"]["unreadable"]) == (2, 1, 3)
    assert [row.split(":")[1] for row in result["corpus"]["unreadable_rows"]] == ["2", "3", "4"]


def test_an_empty_corpus_is_not_a_pass(tmp_path):
    (tmp_path / "empty.txt").touch()
    done, _ = scan("tiny-bpe", "-e", "tiktoken", tmp_path / "empty.txt")
    assert done.returncode == 2
    assert "no document was compared" in done.stderr


def descendants(pid):
    children = [
        int(n)
        for task in Path(f"/proc/{pid}/task").glob("*")
        for n in (task / "children").read_text().split()
    ]
    return [*children, *(inner for child in children for inner in descendants(child))]


def start_scan(arguments, cache):
    command = [sys.executable, "-m", "tokspec", "scan", *map(str, arguments), "--format", "json"]
    pipe, environment = subprocess.PIPE, os.environ | {"TOKSPEC_CACHE": str(cache)}
    # A test run in the background inherits an ignored SIGINT.
    heed_interrupts = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = subprocess.Popen(command, stdout=pipe, stderr=pipe, env=environment, preexec_fn=heed_interrupts)
    eventually(lambda: any(cache.glob("scans/[0-9a-f]*")) or process.poll() is not None, seconds=120)
    assert process.poll() is None, process.stderr.read()
    return process


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_scan_leaves_no_child_and_resumes(large_scan, tmp_path, ending):
    arguments, whole = large_scan
    with start_scan(arguments, tmp_path) as process:
        children = descendants(process.pid)
        process.send_signal(ending)
        assert b"Traceback" not in process.stderr.read()
    eventually(lambda: not any(map(is_running, children)), seconds=20)
    assert b"password" not in next(tmp_path.glob("scans/[0-9a-f]*")).read_bytes()
    done, resumed = scan(*arguments, env={"TOKSPEC_CACHE": str(tmp_path)})
    assert "resuming after" in done.stderr
    assert resumed == whole
    assert not any(tmp_path.glob("scans/[0-9a-f]*"))


def test_dask_gives_the_same_result_when_a_worker_is_killed(large_scan, tmp_path):
    distributed = pytest.importorskip("distributed")
    arguments, whole = large_scan
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard": False}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        victim = next(iter(cluster.workers.values())).pid
        with start_scan([*arguments, "--scheduler", cluster.scheduler_address], tmp_path) as process:
            os.kill(victim, signal.SIGKILL)
            output, errors = process.communicate()
    assert process.returncode == 1, errors
    assert json.loads(output)["results"] == whole
