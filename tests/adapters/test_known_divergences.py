"""Divergences that were seen in real engines must be found from generated cases alone, with their causes."""

import os
from functools import cache

import pytest

import tokspec
from support import source
from tokspec_adapters.engine import parse_engine
from tokspec_adapters.session import Session

pytestmark = pytest.mark.slow_install

OLD, NEW = "tokenizers==0.23.3", "tokenizers==1.0.1"
TOKIE, JS_TIKTOKEN = "tokie==0.1.4", "js-tiktoken==1.0.21"
TOKENIZERS_JS = "@huggingface/tokenizers==0.2.0"
# These engines split by hand, in ways that no one change to a pattern describes.
CUTS = "pattern character-class unexplained"

# Spec, engine, baseline, a text that shows it, and the causes that would be right.
SEEN = [
    ("cl100k_base", OLD, None, "1234567", "counted-possessive"),
    ("gpt2", "tiktoken==0.7.0", None, "\u1c89's", "unicode-version"),
    ("gpt2", "tokenizers==0.15.2", None, "\u1c89's", "unicode-version"),
    ("gpt2", "llama.cpp", None, "\u1c89's", "unicode-version"),
    ("gpt2", TOKIE, None, "\u088f'd", "unicode-version"),
    ("gpt2", "gigatoken==0.10.0", None, "\u088f'd", "unicode-version"),
    ("gpt2", JS_TIKTOKEN, None, "\u088f'd", "unicode-version"),
    ("gpt2", JS_TIKTOKEN, None, " \x85a", "white-space"),
    ("gpt2", TOKENIZERS_JS, None, " \x85a", "white-space"),
    ("gpt2", TOKIE, None, "\t's", CUTS),
    ("qwen3", NEW, OLD, "\u09fe\u0323", "unicode-version"),
    ("bert-base-uncased", NEW, OLD, "a\u2e43b", "unicode-version"),
    ("smollm2", NEW, OLD, "\U0001246f's", "unicode-version character-class"),
    ("t5", OLD, None, "\xb2\u0301", "character-map"),
    ("t5", OLD, None, "\x85", "split-step spaces file-differs"),
    ("xlm-roberta", "sentencepiece", None, "cat", "wrong-vocabulary"),
    ("llama3", TOKIE, None, "\n \n", CUTS),
    ("o200k_base", "llama.cpp", None, "\u0915\u093f", CUTS),
    ("deepseek-v3", "llama.cpp", None, " ~", CUTS),
    ("qwen3", "llama.cpp", None, "e\u0301", "normalization"),
]


def python_for(engine):
    """llama-cpp-python has no wheels, so LLAMA_CPP_PYTHON may name an interpreter that has it."""
    return os.environ.get("LLAMA_CPP_PYTHON") if engine == "llama.cpp" else None


@cache
def result_of(spec, engine, against):
    source(spec)
    report = tokspec.check(spec, engine, against=against, golden=False, python=python_for(engine))
    [result] = report.results
    if result.verdict == "missing":
        pytest.skip(result.reason)
    print(report)
    return result


@pytest.mark.parametrize(("spec", "engine", "against", "text", "causes"), SEEN, ids=ascii)
def test_it_is_found_with_a_cause_that_reproduces_it(spec, engine, against, text, causes):
    findings = result_of(spec, engine, against).findings
    with Session(parse_engine(engine, python_for(engine)), source(spec)) as session:
        [ids] = session.ask("encode", session.modes[0], [text])
    assert ids != source(spec).tokenizer.encode(text), "the engine does not diverge on this text"

    def reproduces(finding):
        if finding.cause == "unexplained":
            return finding.op == "encode"
        return finding.cause == "wrong-vocabulary" or tokspec.load(spec, finding.changes).encode(text) == ids

    named = [finding for finding in findings if finding.cause in causes.split()]
    assert named, [finding.cause for finding in findings]
    assert any(map(reproduces, named)), [finding.changes for finding in named]


def test_the_upgrade_to_tokenizers_1_leaves_gpt2_unchanged():
    result = result_of("gpt2", NEW, OLD)
    assert (result.verdict, result.against, result.version) == ("agrees", "tokenizers 0.23.3", "1.0.1")
    assert "split" not in result.not_tested
