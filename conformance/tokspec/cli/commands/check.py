from pathlib import Path
from typing import Any

import click

from tokspec.cli import DIVERGES
from tokspec.cli.running import progress, report_options, run_report, show_report
from tokspec.pinning.command_line import DEFAULT_LOCK, lock_option, request_from
from tokspec_reference.errors import TokspecError


@click.command("check")
@report_options
@lock_option
@click.option("--no-lock", is_flag=True, help="Compare with the reference, even where a pair is pinned.")
def command(lock: Path | None, no_lock: bool, **given: Any) -> None:
    """Run the report as a gate.

    With no SPEC it checks what tokspec.lock pins, on the engines that are installed. A pinned pair passes
    while it gives the answers that it gave then.

    Exits 0 if the engines agree, 1 if one diverges, and 2 if it could not run or decide.
    """
    if lock and (no_lock or given["against"]):
        raise click.UsageError("--lock cannot go with --no-lock or --against")
    if not lock and not no_lock and not given["against"]:
        if DEFAULT_LOCK.exists():
            lock = DEFAULT_LOCK
        elif not given["specs"] and not given["engines"]:
            raise TokspecError(
                f"there is no {DEFAULT_LOCK} here. Make one with `tokspec pin SPEC -e ENGINE`, "
                "or name what to check."
            )
    if lock:
        from tokspec.pinning.checking import AGAINST, check

        with progress() as status:
            report = check(request_from(given, status), lock)
    else:
        report = run_report(given)
    show_report(report, given["format_name"], given["output"])
    if lock and report.exit_status == DIVERGES and any(r.against == AGAINST for r in report.results):
        click.echo("\nexpected is the pinned answer. If the change is wanted, run `tokspec pin`.", err=True)
    raise click.exceptions.Exit(report.exit_status)
