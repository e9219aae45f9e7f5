from pathlib import Path
from typing import Any

import click

from tokspec.cli.options import emit, output_option, spec_options
from tokspec.corpus.options import field_option


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Lets one --corpus take several files, as a shell's wildcard gives them."""
        spelled: list[str] = []
        for argument in args:
            after_file = spelled[-2:-1] == ["--corpus"] or "".join(spelled[-1:]).startswith("--corpus=")
            is_file = argument == "-" or not argument.startswith("-")
            spelled += ["--corpus", argument] if after_file and is_file else [argument]
        return super().parse_args(ctx, spelled)


@click.command("measure", cls=_Command)
@click.argument("specs", nargs=-1, required=True, metavar="SPEC...")
@click.option(
    "--corpus",
    multiple=True,
    required=True,
    metavar="FILE...",
    help="Text, JSON Lines or Parquet, compressed or not; - is standard input.",
)
@field_option
@click.option("--line-ends", is_flag=True, help="Measure each line of a text file with its line ending.")
@click.option(
    "--rules/--no-rules",
    default=True,
    show_default=True,
    help="Also measure the rules spaces, unicode-words, treebank and moses.",
)
@click.option(
    "--format", "form", type=click.Choice(["text", "json", "html"]), default="text", show_default=True
)
@output_option
@spec_options
def command(
    specs: tuple[str, ...],
    corpus: tuple[str, ...],
    field: str | None,
    line_ends: bool,
    rules: bool,
    form: str,
    output: Path | None,
    overrides: dict[str, Any],
    offline: bool,
) -> None:
    """Compare what tokenizers cost and lose on your text, file by file."""
    from tokspec.measuring import rendering
    from tokspec.measuring.measure import measure
    from tokspec.measuring.subjects import open_subjects

    if (
        output
        and output.is_file()
        and any(Path(f).exists() and output.samefile(f) for f in (*corpus, *specs))
    ):
        raise click.BadParameter(f"{output} is one of the inputs, and would be lost", param_hint="--output")
    subjects, notes = open_subjects(specs, overrides, rules=rules, offline=offline)
    render = {"text": rendering.as_text, "json": rendering.as_json, "html": rendering.as_html}[form]
    emit(render(measure(subjects, corpus, field, line_ends), notes), output)
