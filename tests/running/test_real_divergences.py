"""What the report must find by running real engines, with the right cause."""

import json
import sys
import unicodedata

import pytest

import tokspec
from support import run_tokspec, source


def findings(spec, engine, **options):
    [result] = tokspec.check(spec, engine, **options).results
    assert result.cases, result.reason
    return {finding.cause: finding for finding in result.findings}


@pytest.mark.portable
def test_re_reads_numbers_as_letters():
    found = findings("gpt2-pattern", "re")
    assert set(found) == {"numbers-as-letters", "white-space", "unicode-version"}
    assert found["unicode-version"].changes == {"unicode.version": unicodedata.unidata_version[:-2]}
    points = found["numbers-as-letters"].code_points
    assert points.count == (1131 if sys.version_info < (3, 12) else 1151)
    assert points.neighbours["between spaces"] == 0
    for place in ("after a letter", "after a digit", "before a letter"):
        assert points.neighbours[place] == points.count


def test_the_short_reading_loses_the_underscore():
    lost = findings("gpt2-pattern", "re-short", depth="golden")["underscore-lost"]
    assert (lost.text, lost.expected, lost.actual) == ("_", ["_"], [])


def test_regex_reads_a_newer_unicode():
    found = findings("gpt2-pattern", "regex")
    assert list(found) == ["unicode-version"]
    assert float(found["unicode-version"].changes["unicode.version"]) > 16
    assert "with that changed it agrees on all cases" in found["unicode-version"].summary
    assert not findings("gpt2-pattern", "regex", overrides=found["unicode-version"].changes, depth="golden")


@pytest.mark.tokenizers_1
def test_tokenizers_loses_the_digit_cap():
    source("cl100k_base")
    lost = findings("cl100k_base", "tokenizers", depth="golden")["counted-possessive"]
    assert lost.text.isdigit()
    assert (len(lost.expected_pieces), len(lost.actual_pieces)) == (2, 1)


@pytest.mark.tokenizers_0
def test_t5s_tokenizer_json_departs_from_its_model():
    source("t5")
    assert not findings("t5", "sentencepiece", depth="golden")
    found = findings("t5", "tokenizers", depth="golden")
    assert {"character-map", "spaces"} <= set(found)
    assert "unexplained" not in found


def test_shifted_ids_are_one_finding():
    source("xlm-roberta")
    found = findings("xlm-roberta", "sentencepiece", depth="golden")
    assert list(found) == ["wrong-vocabulary"]
    assert "-1" in found["wrong-vocabulary"].summary


def test_an_authority_agrees_at_standard_depth():
    source("cl100k_base")
    [result] = tokspec.check("cl100k_base", "tiktoken").results
    assert (result.verdict, result.cases > 50_000) == ("agrees", True)


def test_the_bare_report_runs_three_engines_offline():
    done = run_tokspec("report", "--depth", "golden", "--format", "json", env={"HF_HUB_OFFLINE": "1"})
    assert done.returncode == 0
    results = json.loads(done.stdout)["results"]
    assert {"tiktoken", "tokenizers", "sentencepiece"} <= {
        r["engine"] for r in results if r["verdict"] == "agrees"
    }
    assert any(result["verdict"] == "diverges" for result in results)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("check tiny-bpe -e tiktoken", 0),
        ("check gpt2-pattern -e regex", 1),
        ("report gpt2-pattern -e regex", 0),
        ("check gpt2-pattern -e regex --accept unicode-version", 0),
        ("check gpt2-pattern -e re-short --accept unicode-version", 1),
        ("check tiny-unigram -e tiktoken", 2),
        ("check tiny-unigram gpt2-pattern -e regex", 2),
        ("check tiny-unigram -e sentencepiece --require decode", 0),
        ("check tiny-unigram -e sentencepiece --require special,decode", 2),
        ("check gpt2-pattern -e regex --against regex", 0),
        ("check gpt2-pattern -e re-short --against re", 1),
    ],
)
def test_exit_status(arguments, status):
    assert run_tokspec(*arguments.split(), "--depth", "golden").returncode == status


def test_against_names_only_what_differs_from_the_baseline():
    assert list(findings("gpt2-pattern", "re-short", against="re", depth="golden")) == ["underscore-lost"]


def test_own_cases_run_and_a_wrong_one_is_not_blamed_on_the_engine(tmp_path):
    cases = tmp_path / "mine.yaml"
    cases.write_text(
        "cases:\n  - name: price\n    text: 3.10_\n    expect: {gpt2-pattern: {pieces: [3, ., 10, _]}}\n"
    )
    options = {"cases": cases, "golden": False, "depth": "golden"}
    assert findings("gpt2-pattern", "re-short", **options)["underscore-lost"].case == "mine/price"
    cases.write_text(cases.read_text().replace("10, _", "10"))
    with pytest.raises(tokspec.TokspecError, match=r"mine.yaml:4: .*Correct the case or the spec"):
        tokspec.check("gpt2-pattern", "regex", **options)


def test_a_sentencepiece_model_beside_a_tokenizer_json_is_another_method():
    assert source("t5")
    found = findings("hf:google-t5/t5-small", "sentencepiece", depth="golden")
    assert "file-differs" in found
    assert "unexplained" not in found


def test_an_empty_token_is_no_obstacle(tmp_path):
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers

    tokens = [*sorted(pre_tokenizers.ByteLevel.alphabet()), "ab", ""]
    engine = Tokenizer(models.BPE({token: number for number, token in enumerate(tokens)}, [("a", "b")]))
    engine.pre_tokenizer, engine.decoder = pre_tokenizers.ByteLevel(False), decoders.ByteLevel()
    engine.save(str(tmp_path / "tokenizer.json"))
    assert findings(tmp_path / "tokenizer.json", "tokenizers") == {}
