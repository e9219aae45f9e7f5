from pathlib import Path
from typing import Any

import click

from tokspec.cli.options import output_option, text_argument
from tokspec.cli.running import format_option, progress, show_report, suite_options
from tokspec.pinning.command_line import DEFAULT_LOCK, lock_option, request_from
from tokspec_reference.errors import TokspecError


@click.command("pin")
@suite_options
@lock_option
@click.option(
    "--note", default="", type=text_argument, metavar="TEXT", help="Say why, for whoever reviews the lock."
)
@click.option("--remove", is_flag=True, help="Take the named pairs out of the lock.")
@format_option
@output_option
def command(lock: Path | None, note: str, remove: bool, **given: Any) -> None:
    """Record today's behaviour in tokspec.lock, for `tokspec check`.

    Divergences are accepted, each with its exact wrong answer. Other pairs in the lock are kept. With no
    SPEC or no -e, it pins again what is pinned. A pair keeps its options unless you give others.
    """
    from tokspec.pinning.recording import pin, unpin
    from tokspec.reports.phrases import counted
    from tokspec.reports.visible import inert

    lock = lock or DEFAULT_LOCK
    if remove:
        for pair in unpin(request_from(given, lambda *_: None), lock):
            click.echo(inert(f"Removed {pair} from {lock}."), err=True)
        return
    with progress() as status:
        report = pin(request_from(given, status), lock, note)
    show_report(report, given["format_name"], given["output"])
    if report.problems:
        raise TokspecError("nothing was pinned")
    pairs = counted(len(report.results), "pair")
    click.echo("\n" + inert(f"Pinned {pairs}. Commit {lock} and the folder {lock}.d."), err=True)
