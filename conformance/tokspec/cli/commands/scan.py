from pathlib import Path
from typing import Any

import click

from tokspec.cli.options import engine_options, mode_option, output_option, spec_options
from tokspec.cli.running import format_option, progress, show_report
from tokspec.corpus.options import field_option


@click.command("scan")
@click.argument("spec")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@engine_options
@field_option
@mode_option
@click.option("--jobs", type=click.IntRange(1, 1024), help="How many cores to use.  [default: all]")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option("--restart", is_flag=True, help="Do not resume a scan that was killed.")
@format_option
@output_option
@spec_options
def command(
    spec: str,
    files: tuple[str, ...],
    engines: tuple[str, ...],
    python: str | None,
    format_name: str | None,
    output: Path | None,
    overrides: dict[str, Any],
    **given: Any,
) -> None:
    """Say whether a divergence touches your own corpus.

    One engine is compared with the reference, and several with each other. FILE is text with a document a
    line, JSON Lines or Parquet, compressed or not. Exits 1 if any document is affected.
    """
    from tokspec.running.choosing import choose_engines
    from tokspec.scanning.scan import ScanOptions, scan
    from tokspec.sources.specs import open_source

    if not engines:
        raise click.UsageError("name at least one engine with -e")
    source = open_source(spec, overrides, offline=given["offline"])
    with progress() as status:
        options = ScanOptions(**given, status=status, tell=lambda note: click.echo(note, err=True))
        report = scan(source, choose_engines(engines, python, given["offline"]), files, options)
    show_report(report, format_name, output)
    raise click.exceptions.Exit(report.exit_status)
