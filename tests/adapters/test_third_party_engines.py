"""Engines outside the default run. Each is installed by NAME==VERSION, except llama.cpp."""

import json
import os
import shutil

import pytest

import tokspec
from support import source, vocabulary_file
from tokspec_adapters.engine import parse_engine
from tokspec_adapters.protocol import MissingEngineError
from tokspec_adapters.session import Session

pytestmark = pytest.mark.slow_install

ALL = "plain special framed"
TRANSFORMERS_4, TRANSFORMERS_5 = "transformers==4.57.6", "transformers==5.27.1"


@pytest.mark.parametrize(
    ("engine", "name", "modes"),
    [
        ("tiktoken==0.7.0", "tiny-gpt2", "plain special"),
        ("tokenizers==0.15.2", "gpt2", ALL),
        ("tokie==0.1.4", "bert-base-uncased", "special framed"),
        ("fastokens==0.3.5", "gpt2", ALL),
        ("fastokens==0.3.5", "cl100k_base", "plain special"),
        ("gigatoken==0.10.0", "gpt2", "special"),
        ("gigatoken==0.10.0", "cl100k_base", "special"),
        ("gigatoken==0.10.0", "mistral-v1", "special"),
        ("js-tiktoken==1.0.21", "cl100k_base", "plain special"),
        ("js-tiktoken==1.0.21", "tiny-gpt2", "plain special"),
        ("gpt-tokenizer==4.1.2", "cl100k_base", "plain special"),
        ("@huggingface/tokenizers==0.2.0", "gpt2", "special framed"),
        ("@huggingface/tokenizers==0.2.0", "tiny-wordpiece", "special framed"),
        ("llama.cpp", "tiny-gpt2", ALL),
        ("llama.cpp", "tiny-sp-bpe", ALL),
        (TRANSFORMERS_4, "bert-base-uncased", ALL),
        (TRANSFORMERS_5, "tiny-gpt2", ALL),
    ],
)
def test_each_mode_that_an_adapter_lists_treats_special_tokens_as_that_mode_does(engine, name, modes):
    reference = source(name).tokenizer
    texts = ["", "It's the café", f"one{reference.added_tokens[-1].text}two", "the " * 600 + "end"]
    python = os.environ.get("LLAMA_CPP_PYTHON") if engine == "llama.cpp" else None
    try:
        with Session(parse_engine(engine, python), source(name)) as session:
            assert session.modes == modes.split()
            for mode in session.modes:
                assert session.ask("encode", mode, texts) == [reference.encode(text, mode) for text in texts]
            [decoded] = session.ask("decode", "plain", [reference.encode("the end")])
            assert decoded in ("the end", b"the end")
            if "split" in session.ops:
                assert session.ask("split", "plain", texts[:3]) == list(map(reference.split, texts[:3]))
    except MissingEngineError as error:
        pytest.skip(str(error))


def test_fastokens_is_not_blamed_for_cuts_that_its_ids_do_not_have():
    assert source("qwen3")
    assert tokspec.check("qwen3", "fastokens==0.3.5").results[0].verdict == "agrees"


def test_a_possessive_repeat_lost_before_a_line_end_is_one_cause():
    [result] = tokspec.check("tiny-bpe", "@huggingface/tokenizers==0.2.0").results
    causes = {finding.cause for finding in result.findings}
    assert "anchors" in causes
    assert "unexplained" not in causes


def test_the_change_from_transformers_4_to_5_is_caught_on_a_model_folder(tmp_path):
    shutil.copyfile(vocabulary_file("mistral_v1.tokenizer.json"), tmp_path / "tokenizer.json")
    settings = {"tokenizer_class": "LlamaTokenizer", "add_bos_token": True, "add_eos_token": True}
    (tmp_path / "tokenizer_config.json").write_text(json.dumps(settings))
    report = tokspec.check(tmp_path, TRANSFORMERS_5, against=TRANSFORMERS_4, golden=False)
    print(report)
    [result] = report.results
    assert "folder" in result.given
    assert any(f.mode == "framed" and f.expected == [*f.actual, 2] for f in result.findings), "the lost EOS"
    assert {finding.cause for finding in result.findings} == {"frame", "prefix-space"}


@pytest.mark.parametrize("engine", [TRANSFORMERS_4, TRANSFORMERS_5])
def test_transformers_runs_no_code_from_a_folder(engine, tmp_path):
    (tmp_path / "custom.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    settings = {"tokenizer_class": "Custom", "auto_map": {"AutoTokenizer": ["custom.Custom", None]}}
    (tmp_path / "tokenizer_config.json").write_text(json.dumps(settings))
    [result] = tokspec.check("tiny-gpt2", f"{engine}:{tmp_path}", depth="golden").results
    assert (result.verdict, (tmp_path / "ran").exists()) == ("unsupported", False)
    assert "custom code" in result.reason
