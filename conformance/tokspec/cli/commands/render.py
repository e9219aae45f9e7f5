from pathlib import Path

import click

from tokspec.cli.options import output_option
from tokspec.cli.running import format_option, show_report


@click.command("render")
@click.argument(
    "files",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="REPORT.json...",
)
@format_option
@output_option
def command(files: tuple[Path, ...], format_name: str | None, output: Path | None) -> None:
    """Show saved JSON reports in any format, merged into one.

    It runs no engine, and exits 0 whatever the reports hold.
    """
    from tokspec.reports.saved import merged, read_report

    replaces_input = output and output.exists() and any(map(output.samefile, files))
    if output and replaces_input and (format_name or output.suffix[1:]) != "json":
        raise click.UsageError(f"-o would replace the saved report {output}. Choose another name.")
    show_report(merged(map(read_report, files)), format_name, output)
