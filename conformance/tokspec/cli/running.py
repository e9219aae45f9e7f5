"""What `report`, `check` and `pin` share: their options, progress, and showing the report."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tokspec.cli.options import (
    cases_option,
    depth_option,
    emit,
    engine_options,
    output_option,
    spec_options,
    together,
)

if TYPE_CHECKING:
    from tokspec.reports.model import Report
    from tokspec.running.runner import Options

FORMATS = ["text", "json", "markdown", "junit", "html"]
_SUFFIXES = {".json": "json", ".md": "markdown", ".xml": "junit", ".html": "html"}


def _names(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return [name.strip() for value in values for name in value.split(",")]


format_option = click.option(
    "--format", "format_name", type=click.Choice(FORMATS), help="[default: text, or by -o's suffix]"
)
suite_options = together(
    click.argument("specs", nargs=-1, metavar="[SPEC]..."),
    engine_options,
    depth_option,
    cases_option,
    click.option("--golden/--no-golden", default=True, help="Whether to run the golden cases."),
    click.option(
        "--accept", multiple=True, callback=_names, metavar="CAUSE", help="Tolerate a confirmed cause."
    ),
    click.option(
        "--require",
        multiple=True,
        callback=_names,
        metavar="WHAT",
        help="Exit 2 unless tested, as in special,decode.",
    ),
    spec_options,
)
report_options = together(
    suite_options,
    click.option("--against", metavar="ENGINE", help="Compare with this engine in place of the reference."),
    format_option,
    output_option,
)


@contextmanager
def progress() -> Iterator[Callable[[str, int, int], None]]:
    """A bar on a terminal. Elsewhere, a line on standard error now and then."""
    import time

    from tokspec.reports.visible import inert

    if not sys.stderr.isatty():
        next_line = [time.monotonic() + 15]

        def now_and_then(doing: str, done: int, total: int) -> None:
            if time.monotonic() > next_line[0]:
                next_line[0] = time.monotonic() + 15
                click.echo(inert(doing) + (f": {done:,} of {total:,}" if total else ""), err=True)

        yield now_and_then
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda doing, done, total: bar.update(
            task, description=inert(doing), completed=done, total=total or None
        )


def run_options(given: dict[str, Any], status: Callable[[str, int, int], None]) -> "Options":
    from tokspec.running.choosing import choose_engines
    from tokspec.running.runner import Options

    against = (
        choose_engines([given["against"]], given["python"], given["offline"])[0]
        if given.get("against")
        else None
    )
    names = ("depth", "case_files", "golden", "timeout", "require", "accept")
    return Options(**{name: given[name] for name in names}, against=against, status=status)


def run_report(given: dict[str, Any]) -> "Report":
    from tokspec.running.choosing import choose_engines, choose_sources
    from tokspec.running.side_by_side import run_side_by_side

    engines = choose_engines(given["engines"], given["python"], given["offline"])
    sources = choose_sources(given["specs"], given["overrides"], given["offline"])
    with progress() as status:
        return run_side_by_side(
            sources, engines, run_options(given, status), named=bool(given["engines"] and given["specs"])
        )


def show_report(report: "Report", format_name: str | None, output: Path | None) -> None:
    from tokspec.reports.visible import inert

    format_name = format_name or _SUFFIXES.get(output.suffix if output else "", "text")
    if format_name == "text" and not output and sys.stdout.isatty():
        from rich.console import Console

        from tokspec.reports.terminal import show

        show(report, Console())
        return
    emit(report.render(format_name), output)
    for problem in report.problems if output or format_name != "text" else ():
        click.echo(f"tokspec: {inert(problem)}", err=True)
