from typing import Any

import click

from tokspec.cli import COULD_NOT_RUN
from tokspec.cli.running import report_options, run_report, show_report


@click.command("report")
@report_options
def command(**given: Any) -> None:
    """Show where engines diverge from specs, and why.

    With no SPEC it runs an embedded spec of each kind, offline. With no -e it runs the engines that are installed.
    Exits 0 if it ran, whatever it found.
    """
    report = run_report(given)
    show_report(report, given["format_name"], given["output"])
    if report.problems:
        raise click.exceptions.Exit(COULD_NOT_RUN)
