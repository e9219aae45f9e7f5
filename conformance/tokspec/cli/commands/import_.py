from pathlib import Path
from typing import Any

import click

from tokspec.cli.options import emit, force_option, output_option, spec_options, text_argument

_DIALECTS = {
    **dict.fromkeys(("tiktoken", "fancy-regex"), "fancy-regex"),
    **dict.fromkeys(("tokenizers", "oniguruma"), "oniguruma"),
    **dict.fromkeys(("regex", "python-regex"), "python-regex"),
    **dict.fromkeys(("re", "python-re"), "python-re"),
    "javascript": "javascript",
}


@click.command("import")
@click.argument("file")
@output_option
@force_option
@click.option("--like", metavar="SPEC", help="For a file that holds only tokens: take the method from SPEC.")
@click.option(
    "--pattern",
    type=text_argument,
    metavar="TEXT",
    help="For a ranks file: the pattern that cuts text. Needs --dialect.",
)
@click.option(
    "--dialect", type=click.Choice(list(_DIALECTS)), help="The engine that --pattern is written for."
)
@spec_options
def command(
    file: str,
    output: Path | None,
    force: bool,
    like: str | None,
    pattern: str | None,
    dialect: str | None,
    overrides: dict[str, Any],
    offline: bool,
) -> None:
    """Write the spec of a published tokenizer.

    FILE is a tokenizer.json, a SentencePiece model, a tekken JSON, a GGUF, a vocab.json with its
    merges.txt, a vocab.txt, tiktoken ranks, subword-nmt codes, a Marian .fsv, a model's folder,
    or hf:ORG/NAME.
    """
    from tokspec.sources.importing import import_tokenizer, movable_spec, print_notes
    from tokspec.sources.specs import open_source
    from tokspec_adapters.importers.converting import Hints
    from tokspec_adapters.spec_writer import spec_yaml
    from tokspec_adapters.storage import write_atomically

    if (pattern is None) != (dialect is None):
        raise click.UsageError("--pattern and --dialect go together: engines read one pattern differently.")
    if like and pattern is not None:
        raise click.UsageError("Give --like or --pattern, not both.")
    model = open_source(like, offline=offline).spec if like else None
    hints = Hints(model, pattern, _DIALECTS[dialect or "tiktoken"])
    imported = import_tokenizer(file, hints, offline=offline)
    spec = movable_spec(imported, output).changed(overrides)
    print_notes(file, imported.notes, spec)
    if output:
        write_atomically(output, spec_yaml(spec.written), overwrite=force)
    else:
        emit(spec_yaml(spec.written), None)
