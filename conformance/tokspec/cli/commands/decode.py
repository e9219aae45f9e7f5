from typing import Any

import click

from tokspec.cli.options import emit_text, spec_options, text_argument


@click.command("decode")
@click.argument("spec")
@click.argument("ids", nargs=-1, type=text_argument, metavar="[ID]...")
@click.option("--jsonl", is_flag=True, help="Read an array of ids a line, and print a JSON string a line.")
@click.option("--factored", is_flag=True, help="Read a lemma|c1|s0 line in place of ids.")
@spec_options
def command(
    spec: str, ids: tuple[str, ...], jsonl: bool, factored: bool, overrides: dict[str, Any], offline: bool
) -> None:
    """Print the reference's text for the ids given, or for those on standard input.

    Into a pipe or a file it adds no newline, so that the text is exact.
    """
    import sys

    from tokspec.cli.inputs import (
        map_json_lines,
        parse_ids,
        standard_input,
        standard_input_lines,
        with_factors,
    )
    from tokspec.sources.specs import open_source

    if jsonl and ids:
        raise click.UsageError("--jsonl reads standard input, so it takes no ID")
    tokenizer = open_source(spec, overrides, offline=offline).tokenizer
    convert: Any = with_factors(tokenizer).unfactored if factored else tokenizer.decode
    if jsonl:
        wanted = (str, "a JSON string") if factored else (list, "an array of ids, such as [15496, 995]")
        sys.stdout.writelines(map_json_lines(convert, *wanted))
        return
    if factored and not ids:
        emit_text("".join(convert(line) + "\n" for line in standard_input_lines()))
        return
    given = " ".join(ids) if ids else standard_input()
    emit_text(convert(given if factored else parse_ids(given)) + "\n" * sys.stdout.isatty())
