from pathlib import Path
from typing import Any

import click

from tokspec.cli import DIVERGES
from tokspec.cli.options import emit, output_option, spec_options


@click.command()
@click.argument("spec")
@click.option(
    "--text",
    "text_files",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Factored text to check against a factored vocabulary.",
)
@click.option(
    "--format", "format_name", type=click.Choice(["text", "json"]), default="text", show_default=True
)
@output_option
@spec_options
def command(
    spec: str,
    text_files: tuple[Path, ...],
    format_name: str,
    output: Path | None,
    overrides: dict[str, Any],
    offline: bool,
) -> None:
    """Find lost characters and other slips in a spec.

    Also finds branches that never match, tokens that no text gives, special ids that ordinary text
    reaches, round trips that fail, and constructs that engines read differently. SPEC may also be a
    Marian .fsv vocabulary. Exits 1 on an error; warnings and notes leave it at 0.
    """
    from tokspec.lint.showing import as_json, as_text

    if text_files or spec.lower().endswith(".fsv"):
        from tokspec.factoring.lint import problems as factored_problems

        if overrides:
            raise click.UsageError("--set does not apply to an .fsv file or with --text")
        problems, proofs = factored_problems(spec, text_files), list[str]()
    else:
        from tokspec.lint.checks import lint
        from tokspec.sources.specs import open_source

        problems, proofs = lint(open_source(spec, overrides, offline=offline))
    emit((as_json if format_name == "json" else as_text)(spec, problems, proofs), output)
    if any(problem.severity == "error" for problem in problems):
        raise click.exceptions.Exit(DIVERGES)
