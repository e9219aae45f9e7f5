"""The docs' commands and examples run, and the look-up pages are whole."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tokspec
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: title=\"?([\w./-]+)\"?)?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(
    r"^\$ ((?:.*<<'?(\w+)'?.*\n(?:.*\n)*?\2$)|(?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE
)


def runs(page):
    return any(language in ("console", "python") for language, _, _ in BLOCK.findall(page.read_text()))


def squeezed(text):
    return " ".join(text.split())


@pytest.mark.tokenizers_0
@pytest.mark.parametrize("page", filter(runs, PAGES), ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    """A block with a title is saved under that name. Each line of shown output must be printed; … is a gap."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    options = {
        "cwd": tmp_path,
        "env": os.environ | {"PATH": path, "HF_HUB_OFFLINE": "1"},
        "encoding": "utf-8",
    }
    options |= {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for language, title, body in BLOCK.findall(page.read_text()):
        if title:
            (tmp_path / title).write_text(body)
        elif language == "python":
            done = subprocess.run([sys.executable, "-c", body], **options)
            assert done.returncode == 0, f"{body}\n{done.stdout}"
        for command, _, shown in COMMAND.findall(body) if language == "console" else ():
            done = subprocess.run(["bash", "-c", command], **options)
            assert "Traceback" not in done.stdout
            may_diverge = re.search(r"tokspec (check|diff|lint|scan)|pytest", command)
            assert done.returncode <= bool(may_diverge) or "tokspec: " in shown, f"{command}\n{done.stdout}"
            for part in re.split(r"\n|…", shown):
                assert squeezed(part) in squeezed(done.stdout), f"{command}\n{done.stdout}"


@pytest.mark.parametrize("page", [*PAGES, *(ROOT / "spec").glob("*.md")], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text()))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in PAGES[0].read_text()] == []


def test_the_api_page_names_everything_public():
    text = (ROOT / "docs/api.md").read_text()
    assert [name for name in tokspec.__all__ if name not in text] == []


def test_generated_pages_are_current():
    done = subprocess.run(
        [sys.executable, ROOT / "tools/write_docs.py", "--check"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
