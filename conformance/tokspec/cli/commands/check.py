from typing import Any

import click

from tokspec.cli.running import report_options, run_report, show_report


@click.command("check")
@report_options
def command(**given: Any) -> None:
    """Run the report as a gate.

    Exits 0 if the engines agree, 1 if one diverges, and 2 if it could not run or decide.
    """
    report = run_report(given)
    show_report(report, given["format_name"], given["output"])
    raise click.exceptions.Exit(report.exit_status)
