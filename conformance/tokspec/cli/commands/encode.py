from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from tokspec.cli.options import emit_text, mode_option, spec_options, text_argument

if TYPE_CHECKING:
    from tokspec_reference.tokenizer import Tokenizer


@click.command("encode")
@click.argument("spec")
@click.argument("text", required=False, type=text_argument)
@mode_option
@click.option("--jsonl", is_flag=True, help="Read a JSON string a line, and print a result a line.")
@click.option("--pieces", "show", flag_value="pieces", help="Print the pieces, not ids.")
@click.option("--tokens", "show", flag_value="tokens", help="Print the tokens' text, not ids.")
@click.option(
    "--marked", "show", flag_value="marked", help="Print subwords marked with @@, as subword-nmt does."
)
@click.option(
    "--factored", "show", flag_value="factored", help="Print the lemma|c1|s0 line of a spec with factors."
)
@spec_options
def command(
    spec: str,
    text: str | None,
    mode: str,
    jsonl: bool,
    show: str | None,
    overrides: dict[str, Any],
    offline: bool,
) -> None:
    """Print the reference's ids for TEXT, or for standard input.

    A spec that stops after split prints its pieces.
    """
    import json
    import sys

    from tokspec.cli.inputs import map_json_lines, standard_input, standard_input_lines
    from tokspec.sources.specs import open_source

    if jsonl and text is not None:
        raise click.UsageError("--jsonl reads standard input, so it takes no TEXT")
    convert = _converter(open_source(spec, overrides, offline=offline).tokenizer, show, mode)
    if jsonl:
        sys.stdout.writelines(map_json_lines(convert, str, 'a JSON string, such as "Hello"'))
        return
    by_line = show in ("marked", "factored")
    for item in [text] if text is not None else standard_input_lines() if by_line else [standard_input()]:
        result = convert(item)
        emit_text((result if by_line else json.dumps(result, ensure_ascii=False)) + "\n")


def _converter(tokenizer: "Tokenizer", show: str | None, mode: str) -> Callable[[str], Any]:
    if show == "pieces" or not (show or tokenizer.has_model):
        return tokenizer.split
    if show == "tokens":
        from tokspec.diagnosis.findings import token_texts

        return lambda text: token_texts(tokenizer, tokenizer.encode(text, mode))
    if show == "marked":
        from tokspec.fitting.marked import marked_text

        return lambda text: marked_text(tokenizer, text)
    if show == "factored":
        from tokspec.cli.inputs import with_factors

        return with_factors(tokenizer).factored
    return lambda text: tokenizer.encode(text, mode)
