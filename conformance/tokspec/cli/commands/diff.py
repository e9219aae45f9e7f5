from pathlib import Path
from typing import Any

import click

from tokspec.cli import COULD_NOT_RUN, DIVERGES
from tokspec.cli.options import emit, output_option, spec_options


@click.command()
@click.argument("first", metavar="SPEC")
@click.argument("second", metavar="SPEC")
@click.option(
    "--format", "format_name", type=click.Choice(["text", "json"]), default="text", show_default=True
)
@output_option
@spec_options
def command(
    first: str, second: str, format_name: str, output: Path | None, overrides: dict[str, Any], offline: bool
) -> None:
    """Prove that two tokenizers agree, or show where not.

    Gives a proof for every text (exit 0), a short text on which they differ (1), or neither (2).
    If either stops after split, pieces are compared instead of ids.

    --set changes the second SPEC only, as in `tokspec diff gpt2 gpt2 --set unicode.version=15.0`.
    """
    from tokspec.diff.compare import compare
    from tokspec.diff.showing import as_json, as_text
    from tokspec.sources.specs import open_source

    comparison = compare(open_source(first, offline=offline), open_source(second, overrides, offline=offline))
    names = first, f"{second} (with --set)" if overrides else second
    emit((as_json if format_name == "json" else as_text)(comparison, names), output)
    if comparison.verdict != "same":
        raise click.exceptions.Exit(DIVERGES if comparison.verdict == "differ" else COULD_NOT_RUN)
