"""Writes the look-up pages that come from the code: docs/commands.md, and the table in docs/causes.md.

With --check it changes nothing, and fails if a page is out of date.
"""

import sys
from pathlib import Path

import click

from tokspec.cli import cli
from tokspec.diagnosis.causes import causes

DOCS = Path(__file__).parent.parent / "docs"
MARK = "<!-- The rest is written by tools/write_docs.py. -->\n"


def commands():
    root = click.Context(cli, info_name="tokspec", terminal_width=100, max_content_width=100)
    for name in cli.list_commands(root):
        command = cli.get_command(root, name)
        yield f"\n## {name}\n\n```text\n{command.get_help(click.Context(command, root, name))}\n```\n"


def cause_table():
    yield "\n| Cause | Effect | Usual fix |\n|---|---|---|\n"
    for name, cause in causes().items():
        cells = (
            text.replace("\\", "\\\\").replace("|", "\\|").replace("_", "\\_")
            for text in (cause.effect, cause.fix)
        )
        yield f"| `{name}` | {' | '.join(cells)} |\n"


for name, parts in {"commands.md": commands(), "causes.md": cause_table()}.items():
    old = (DOCS / name).read_text()
    new = old.partition(MARK)[0] + MARK + "".join(parts)
    if "--check" not in sys.argv:
        (DOCS / name).write_text(new)
    elif new != old:
        sys.exit(f"docs/{name} is out of date. Run python tools/write_docs.py")
