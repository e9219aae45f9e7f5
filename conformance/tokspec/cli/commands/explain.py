from pathlib import Path
from typing import Any

import click

from tokspec.cli import DIVERGES
from tokspec.cli.options import emit, engine_options, mode_option, spec_options, text_argument


@click.command("explain")
@click.argument("spec")
@click.argument("text", required=False, type=text_argument)
@mode_option
@engine_options
@click.option("--escaped", is_flag=True, help=r"Read TEXT as reports write it, with ·, \n and \u0301.")
@click.option(
    "--save-files",
    type=click.Path(file_okay=False, path_type=Path),
    help="Only copy the files that the engine is given into this folder.",
)
@spec_options
def command(spec: str, text: str | None, mode: str, save_files: Path | None, **given: Any) -> None:
    """Follow TEXT, or standard input, through each stage of SPEC.

    With -e it also shows the first stage at which the engine departs, and exits 1 if it does.
    """
    import sys

    from rich.console import Console

    from tokspec.explaining import departure, saving, showing, trace
    from tokspec.reports.rows import PIPED_WIDTH, plain_text, print_parts
    from tokspec.reports.visible import inert
    from tokspec.running.choosing import choose_engines
    from tokspec.sources.specs import open_source
    from tokspec_adapters.session import Session

    if save_files and (len(given["engines"]) != 1 or text is not None):
        raise click.UsageError("--save-files takes one engine, named with -e, and no TEXT")
    engines = choose_engines(given["engines"], given["python"], given["offline"]) if given["engines"] else []
    source = open_source(spec, given["overrides"], offline=given["offline"])
    if save_files:
        with Session(engines[0], source, given["timeout"]) as session:
            saved = saving.save_files(session, save_files)
        click.echo(inert(f"Wrote {', '.join(map(str, saved))}."), err=True)
        return
    console = Console() if sys.stdout.isatty() else None
    width, departs = console.width if console else PIPED_WIDTH, False

    def show(parts: Any) -> None:
        print_parts(parts, console) if console else emit(plain_text(parts), None)

    traced = trace.trace(source.tokenizer, _text(text, given["escaped"]), mode)
    show(showing.show_trace(source.tokenizer, traced))
    for engine in engines:
        with Session(engine, source, given["timeout"]) as session:
            found = departure.find_departure(session, traced)
        title = f"{engine.label} {session.version}".strip() + f", given {session.given}"
        show(showing.show_departure(source.tokenizer, title, found, width))
        departs |= bool(found.stages)
    if departs:
        raise click.exceptions.Exit(DIVERGES)


def _text(text: str | None, is_escaped: bool) -> str:
    from tokspec.cli.inputs import standard_input
    from tokspec.reports.visible import from_visible

    text = standard_input() if text is None else text
    try:
        return from_visible(text) if is_escaped else text
    except ValueError as error:
        raise click.BadParameter(f"{error}. Write a backslash as \\\\.", param_hint="TEXT") from None
