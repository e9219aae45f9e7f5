import json
from dataclasses import fields, replace

import pytest

from sample_reports import SAVED, hostile_report, multilingual_report, saved_report
from support import run_tokspec
from tokspec.cli.running import FORMATS
from tokspec.reports.matrix import columns_of
from tokspec.reports.model import Finding, Report, Result
from tokspec.reports.saved import merged, read_report
from tokspec_reference.errors import TokspecError
from tokspec_reference.validation import schema


def read_back(tmp_path, data, encoding="utf-8"):
    path = tmp_path / "report.json"
    path.write_text(data if isinstance(data, str) else json.dumps(data), encoding)
    return read_report(path)


@pytest.mark.parametrize("format_name", FORMATS)
def test_a_report_saved_by_version_1_still_renders(format_name):
    """Never regenerate saved-v1.json: it stands for the files that users have."""
    rendered = saved_report().render(format_name)
    assert all(word in rendered for word in ("counted-possessive", "numbers-as-letters", "c.txt"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saving_loses_nothing(tmp_path, encoding):
    for report in (saved_report(), hostile_report()):
        assert read_back(tmp_path, report.render("json"), encoding) == report


def test_whole_numbers_may_have_a_point(tmp_path):
    data = json.loads(SAVED.read_bytes(), parse_int=float)
    assert read_back(tmp_path, data).render() == saved_report().render()


def test_the_schema_describes_every_field():
    for name, kind in (("result", Result), ("finding", Finding)):
        assert schema("report")["$defs"][name]["properties"].keys() == {field.name for field in fields(kind)}


def test_unknown_fields_are_tolerated(tmp_path):
    data = saved_report().as_json()
    for holder in (
        data,
        data["results"][0],
        data["results"][0]["findings"][0],
        data["results"][-1]["corpus"],
    ):
        holder["later"] = [1]
    assert read_back(tmp_path, data) == saved_report()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("spec  tokenizers", "is not JSON"),
        ("[" * 100_000, "is not JSON"),
        ('{"verdict": "equal"}', "is no saved report"),
        ('{"tokspec_report": 2, "results": 5}', "version 2.*Upgrade"),
        ('{"tokspec_report": 1}', "results is missing"),
        ('{"tokspec_report": 1, "results": [7]}', "results.0"),
    ],
    ids=range(6),
)
def test_what_is_no_report_is_refused(tmp_path, content, message):
    with pytest.raises(TokspecError, match=message):
        read_back(tmp_path, content)


def test_a_damaged_field_is_refused_or_renders(tmp_path):
    whole = saved_report().as_json()
    whole["results"] = [result := whole["results"][0]]
    refused = 0
    for holder in (result, result["findings"][0], result["loading"]):
        for key, sound in list(holder.items()):
            for holder[key] in (None, "x", [["x"]], {}):
                try:
                    report = read_back(tmp_path, whole)
                except TokspecError:
                    refused += 1
                else:
                    assert "tiny-bpe" in report.render("junit") or key == "spec"
            holder[key] = sound
    assert refused > 80


def test_a_merge_keeps_every_result_in_a_cell_of_its_own():
    old = Result("gpt2", "tokenizers", "0.23.3", "agrees", 10)
    results = [
        Result("t5", "tokenizers", verdict="missing", reason="not installed"),
        old,
        replace(old, version="1.0.1"),
        replace(old, cases=20),
        replace(old, against="tiktoken 0.14.0"),
    ]
    whole = merged([Report(results[:3], ["a"]), Report(results[1:], ["a", "b"])])
    assert whole == Report(results, ["a", "b"])
    assert {column.title: list(column.by_spec) for column in columns_of(whole.results)} == {
        "tokenizers 0.23.3": ["gpt2", "t5"],
        "tokenizers 0.23.3 run 2": ["gpt2"],
        "tokenizers 1.0.1": ["gpt2"],
        "tokenizers 0.23.3 against tiktoken 0.14.0": ["gpt2"],
    }


def test_render_merges_files_and_keeps_its_input(tmp_path):
    other = tmp_path / "other.json"
    other.write_text(content := multilingual_report().render("json"))
    assert run_tokspec("render", SAVED, other, "-o", tmp_path / "all.md").returncode == 0
    assert all(name in (tmp_path / "all.md").read_text("utf-8") for name in ("tiny-bpe", "my-spec"))
    assert run_tokspec("render", other, "--format", "html", "-o", other).returncode == 2
    assert other.read_text() == content
