import os
import re
import subprocess
import sys
import unicodedata
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len

from sample_reports import CONTROLS, HOSTILE, SAVED, hostile_report, multilingual_report, saved_report
from support import awkward_texts
from tokspec.reports.alignment import align, cells
from tokspec.reports.markdown import code, prose
from tokspec.reports.model import Finding, Report, Result
from tokspec.reports.rows import aligned
from tokspec.reports.visible import from_visible, in_columns, inert, visible

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.mark.parametrize("format_name", ["text", "markdown", "junit", "html", "json"])
def test_no_control_character_gets_through(format_name):
    rendered = hostile_report().render(format_name)
    assert not set(CONTROLS) & set(rendered)
    assert "u202e" in rendered


@pytest.mark.parametrize("format_name", ["text", "markdown", "junit", "html"])
def test_an_empty_report_says_so(format_name):
    assert "nothing ran" in Report([], ["nothing ran"]).render(format_name)


def test_visible_text_can_be_read_back():
    for text in [HOSTILE, "·\\u0041 \\", *awkward_texts(300)]:
        assert from_visible(visible(text)) == from_visible(in_columns(visible(text))) == text


def test_the_terminal_keeps_to_80_columns_and_shows_markup_as_text():
    for report in (saved_report(), multilingual_report(), hostile_report()):
        assert max(map(cell_len, report.render().splitlines())) <= 80
    assert "red]:smile:" in hostile_report().render()


def test_aligned_rows_line_up_and_hold_nothing_that_a_terminal_reorders():
    for text in awkward_texts(200, seed=1, extra=["שלום", "١٢", "|"]):
        rows = list(
            aligned(align("pieces", cells([text[:3], text[3:6], "END"]), cells([text[:6], "END"])), 200)
        )
        top, bottom = (line.plain for _, line in rows)
        assert cell_len(top) == cell_len(bottom)
        assert (top.count("|"), bottom.count("|")) == (2, 1)
        assert not {"R", "AL", "AN"} & set(map(unicodedata.bidirectional, top + bottom))


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("settings", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_is_for_terminals_that_want_it(settings, coloured):
    ours, theirs = os.openpty()
    environment = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm"} | settings
    command = [sys.executable, "-m", "tokspec", "render", SAVED]
    with subprocess.Popen(command, stdout=theirs, env=environment), open(ours, "rb", buffering=0) as screen:
        os.close(theirs)
        shown = b""
        while b"3 pairs" not in shown:
            shown += screen.read(65536)
    assert bool(re.search(rb"\x1b\[(\d;)?3\dm", shown)) == coloured


def test_a_repeated_finding_is_shown_once_and_gaps_stay():
    [_, splitter, _] = saved_report().results
    text = " ".join(Report([replace(splitter, spec=name) for name in "abc"]).render().split())
    assert text.count("numbers-as-letters") == 1
    assert "also re on b, c" in text
    assert "the engine only splits (re on 3 specs)" in text


def test_findings_with_no_confirmed_cause_are_folded_only_on_the_same_text():
    [result] = multilingual_report().results
    results = [replace(result, spec=str(n), findings=[result.findings[n % 2]]) for n in range(3)]
    assert Report(results).render().count("character-class") == 2


def test_a_pinned_check_keeps_one_column_and_shows_no_empty_example():
    edited = Finding("changed-file", "a file was edited", "", "plain", [], [], 0)
    report = Report(
        [
            Result("a", "e", "1", "diverges", 5, [edited], against="the pin"),
            Result("b", "e", "1", "agrees", 5),
        ]
    )
    assert "| Spec | e 1 |" in report.render("markdown")
    for format_name in ("text", "markdown", "junit", "html"):
        assert "(empty)" not in report.render(format_name)
        assert "file was edited" in report.render(format_name)


def test_markdown_holds_only_its_own_markup():
    html = MARKDOWN.render(hostile_report().render("markdown"))
    own = "h2 h3 h4 p strong table thead tbody tr th td pre code details summary ul li"
    assert set(re.findall(r"<(\w+)", html)) <= set(own.split())
    assert html.count("<td>") == 2 * 3
    assert html.count("<details>") == html.count("</details>") > 0


def test_markdown_escapes_give_back_the_text():
    for text in awkward_texts(300, seed=2, extra=[*"*[]|\\&+=", "1. ", "``", "<b>", "- "]):
        if shown := inert(text).strip():
            [_, paragraph, _] = MARKDOWN.parse(prose(text))
            assert [(token.type, token.content) for token in paragraph.children] == [("text", shown)]
            [span] = MARKDOWN.parseInline(code(text))[0].children
            assert (span.type, span.content) == ("code_inline", inert(text))


def test_junit_fails_exactly_when_the_run_does():
    [result] = multilingual_report().results
    reports = {
        (6, 0, 1): Report([result]),
        (0, 0, 1): Report([replace(result, findings=result.findings[-1:])]),
        (0, 0, 2): Report(
            [
                Result("a", "b", "1", "agrees", 5, not_tested={"decode": "it cannot"}),
                Result("a", "c", verdict="unsupported", reason="it cannot"),
            ]
        ),
        (0, 1, 0): Report([Result("a", "b", "1", "agrees", 5)], ["decode is required"]),
        (6, 2, 1): hostile_report(),
    }
    for counts, report in reports.items():
        root = ElementTree.fromstring(report.render("junit"))
        assert tuple(int(root.get(key)) for key in ("failures", "errors", "skipped")) == counts
        assert report.ok == (counts[:2] == (0, 0))
        names = [(case.get("classname"), case.get("name")) for case in root.iter("testcase")]
        assert len(set(names)) == len(names) == int(root.get("tests"))
