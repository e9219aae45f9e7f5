from pathlib import Path
from typing import Any

import click

from tokspec.cli.options import cases_option, depth_option, emit, output_option, spec_options


@click.command("cases")
@click.argument("spec")
@depth_option
@cases_option
@click.option("--golden/--no-golden", default=True, help="Whether to include the golden cases.")
@click.option("--decoding", is_flag=True, help="Write the cases for decoding: id, ids and text.")
@output_option
@spec_options
def command(
    spec: str,
    depth: str,
    case_files: tuple[Path, ...],
    golden: bool,
    decoding: bool,
    output: Path | None,
    overrides: dict[str, Any],
    offline: bool,
) -> None:
    """Write a spec's cases as JSON Lines, for any language's test suite.

    Each line has id, text, mode, ids, and pieces where the spec splits.
    """
    from tokspec.cases.export import decoding_lines, encoding_lines
    from tokspec.cases.suite import build_suite
    from tokspec.sources.specs import open_source

    source = open_source(spec, overrides, offline=offline)
    suite = build_suite(source, depth, case_files, golden=golden)
    emit("".join(decoding_lines(suite) if decoding else encoding_lines(suite, source.tokenizer)), output)
