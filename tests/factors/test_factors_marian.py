"""Against the real Marian."""

import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from support import ROOT, awkward_texts, shared, source
from tokspec.exporting.fsv import export
from tokspec.factoring.training import Training
from tokspec.sources.specs import open_source
from tokspec_adapters.engine import parse_engine
from tokspec_adapters.session import Session
from tokspec_reference.errors import TokspecError

pytestmark = pytest.mark.slow_install

TINY_MODEL = (
    "--type transformer --dim-emb 16 --transformer-dim-ffn 16 --transformer-heads 2 "
    "--enc-depth 1 --dec-depth 1 --cpu-threads 1 --workspace 64 --after 1u --no-shuffle "
    "--embedding-fix-src --embedding-fix-trg --model m.npz"
)
CONCAT = "other=plain.yml factors-combine=concat"


def marians_ids(spec_source, texts):
    with Session(parse_engine("marian"), spec_source) as session:
        return session.ask("encode", "plain", texts)


def test_the_recording_is_current(tmp_path):
    shared("public-vectors/marian")
    subprocess.run([sys.executable, ROOT / "tools/record_marian.py", "-o", tmp_path / "new"], check=True)
    assert (tmp_path / "new").read_text() == Path(__file__).with_name("marian-answers.jsonl").read_text()


@pytest.mark.parametrize("name", ["marian-factors", "lossless-factors"])
def test_marian_numbers_factored_text_as_the_reference_does(name):
    tokenizer, factored = source(name).tokenizer, open_source(name, {"factors.input": "factored"})
    texts = ["Trump tested positive for COVID-19.", *awkward_texts(500)]
    assert marians_ids(factored, list(map(tokenizer.factored, texts))) == list(map(tokenizer.encode, texts))
    samples = factored.tokenizer.sample_texts()
    assert marians_ids(factored, samples) == list(map(factored.tokenizer.encode, samples))


def test_export_tests_the_file_on_marian(tmp_path):
    lines = export(
        source("lossless-factors"), tmp_path / "v.fsv", force=False, engines=["marian"], options={}
    )
    assert "no difference was found" in lines[-1]


def test_an_abort_or_a_hidden_answer_is_about_one_text():
    factored = open_source("marian-factors", {"factors.input": "factored"})
    good, aborted, hidden = marians_ids(factored, ["the|c1|s0", "the|c1", "NULL"])
    assert (good, aborted.kind, hidden.kind) == ([51], "error", "unsupported")


@pytest.mark.parametrize(
    ("written", "trains"),
    [
        ("tied=true", True),
        ("dummy=d.fsv tied=true", True),
        ("dummy=d.fsv tied=true side=target lemma-dependency=soft-transformer-layer", True),
        ("lemma-dependency=hard-transformer-layer", True),
        ("other=plain.yml side=target lemma-dependency=lemma-dependent-bias", True),
        ("lemma-dependency=re-embedding lemma-dim-emb=8", True),
        (f"{CONCAT} factors-dim-emb=8 tied=true", True),
        (CONCAT, False),
        (f"{CONCAT} factors-dim-emb=8 side=target", False),
        ("dummy=d.fsv factors-combine=concat factors-dim-emb=8", False),
        ("lemma-dependency=re-embedding", False),
        ("other=plain.yml lemma-dim-emb=8", False),
        ("other=plain.yml tied=true", False),
        ("dummy=d.fsv dummy-lemmas=plain.txt tied=true", False),
    ],
)
def test_marian_trains_on_exactly_the_options_that_export_allows(written, trains, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tokspec.exporting.fsv._tried", lambda *_: [])  # Slow, and the same each time.
    spec_source, options = source("lossless-factors"), dict(pair.split("=") for pair in written.split())
    tokenizer, sentences = spec_source.tokenizer, ["The iPhone #1 | İ", "COVID-19.\tNo  more"]
    Path("factored.txt").write_text("".join(f"{tokenizer.factored(line)}\n" for line in sentences))
    Path("plain.txt").write_text("a b\nb a\n")
    Path("plain.yml").write_text(yaml.safe_dump(tokenizer.table.numbers))

    def write():
        export(
            spec_source, Path("v.fsv"), force=False, engines=(), options=options | {"training": "run/t.yml"}
        )

    if not trains:
        with pytest.raises(TokspecError, match="Marian would refuse"):
            write()
        monkeypatch.setattr(Training, "_refusal", lambda self: None)
    write()
    corpora = ["factored.txt", "plain.txt" if options.keys() & {"dummy", "other"} else "factored.txt"]
    corpora = corpora[::-1] if options.get("side") == "target" else corpora
    command = [sys.executable, "-m", "pymarian", "train", "--config", "run/t.yml", *TINY_MODEL.split()]
    done = subprocess.run([*command, "--train-sets", *corpora], capture_output=True, text=True)
    assert (done.returncode == 0, Path("m.npz").exists()) == (trains, trains), done.stderr[-2000:]
    assert "Unknown factor" not in done.stderr
