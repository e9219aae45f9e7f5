from pathlib import Path
from typing import Any

import click

from tokspec.cli.options import force_option, spec_options
from tokspec.corpus.options import field_option


@click.command("fit")
@click.argument("spec")
@click.argument("corpus", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The spec to write. Its vocabulary goes beside it.",
)
@click.option("--size", type=click.IntRange(1), help="Stop at this many ids, special tokens included.")
@click.option("--merges", type=click.IntRange(0), help="Stop after this many merges.")
@click.option(
    "--min-frequency",
    type=click.IntRange(1),
    help="Stop when no pair occurs this often (default 2); for a table, leave out what is rarer (default 1).",
)
@click.option(
    "--ties",
    type=click.Choice(["smallest-ids", "greatest-strings", "shortest-string", "first-seen"]),
    help="Which of equally common pairs merges first, if not the spec's fit.ties.",
)
@field_option
@spec_options
@force_option
def command(
    spec: str,
    corpus: tuple[str, ...],
    output: Path,
    size: int | None,
    merges: int | None,
    min_frequency: int | None,
    ties: str | None,
    field: str | None,
    overrides: dict[str, Any],
    offline: bool,
    force: bool,
) -> None:
    """Learn a vocabulary for the method of SPEC, and write a complete spec.

    CORPUS is text, JSON Lines or Parquet, compressed or not; - is standard input.
    """
    from tokspec.corpus.progress import with_progress
    from tokspec.corpus.reader import read_corpus, readable
    from tokspec.fitting.saving import fit_to_file
    from tokspec.reports.visible import inert
    from tokspec.sources.specs import open_source

    chosen = {"fit.ties": ties, "fit.min_frequency": min_frequency}
    source = open_source(
        spec, overrides | {k: value for k, value in chosen.items() if value}, offline=offline
    )
    texts = (document.text for document in with_progress(readable(read_corpus(corpus, field)), "Counting"))
    for line in fit_to_file(source, texts, output, size=size, merges=merges, force=force):
        click.echo(inert(line))
