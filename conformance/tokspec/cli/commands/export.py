"""tokspec export"""

from importlib import import_module
from pathlib import Path
from typing import Any

import click

from tokspec.cli.options import force_option, spec_options

FORMATS = ("tokenizers", "tiktoken", "sentencepiece", "subword-nmt", "fsv", "markdown")


def _options(_context: click.Context, _option: click.Parameter, settings: tuple[str, ...]) -> dict[str, str]:
    pairs = [setting.partition("=") for setting in settings]
    for key, equals, value in pairs:
        if not key or not equals:
            raise click.BadParameter(f"write KEY=VALUE, not {key}{equals}{value}")
    return {key: value for key, _, value in pairs}


@click.command("export")
@click.argument("spec")
@click.option("--to", "format_name", type=click.Choice(FORMATS), required=True, help="The format to write.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The file to write.",
)
@force_option
@click.option(
    "-e",
    "--engine",
    "engines",
    multiple=True,
    metavar="ENGINE",
    help="An engine to run, as NAME[==VERSION]. The default is the format's own, if installed.",
)
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_options,
    help="A setting of the format, as in inexact=keep.",
)
@spec_options
def command(
    spec: str,
    format_name: str,
    output: Path,
    force: bool,
    engines: tuple[str, ...],
    options: dict[str, str],
    overrides: dict[str, Any],
    offline: bool,
) -> None:
    """Write the file that makes an engine follow SPEC.

    The engine is then run on the file. If the format cannot hold the method, nothing is written, and a
    text shows what would be lost.
    """
    from tokspec.reports.visible import inert
    from tokspec.sources.specs import open_source

    exporter = import_module(f"tokspec.exporting.{format_name.replace('-', '_')}")
    source = open_source(spec, overrides, offline=offline)
    for line in exporter.export(source, output, force=force, engines=engines, options=options):
        click.echo(inert(line), err=True)
