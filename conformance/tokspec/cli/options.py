"""Options that several commands share."""

import math
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def text_argument(argument: str) -> str:
    """Bytes that the locale cannot read, which under an ASCII one is any accent, are read as UTF-8."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeDecodeError as error:
        raise click.BadParameter(f"it is not UTF-8 at byte {error.start}. Convert it first.") from None
    except UnicodeEncodeError:
        return argument  # A lone surrogate from Windows, which is refused later with its position.


def _overrides(
    _context: click.Context, _option: click.Parameter, settings: tuple[str, ...]
) -> dict[str, Any]:
    overrides = {}
    for setting in settings:
        field, equals, text = setting.partition("=")
        if not equals or not field:
            raise click.BadParameter(f"write FIELD=VALUE, as in unicode.version=15.0, not {setting}")
        overrides[field] = _value(field, text)
    return overrides


def _value(field: str, text: str) -> Any:
    from tokspec_reference.documents import parse_document

    # A pattern is taken as typed: YAML would read [a-z] as a list.
    is_pattern = field.rpartition(".")[2] in ("pattern", "replace", "pad")
    return text if is_pattern or not text.strip() else parse_document(text, f"--set {field}").data


def _offline(_context: click.Context, _option: click.Parameter, offline: bool) -> bool:
    if offline:
        os.environ["HF_HUB_OFFLINE"] = "1"  # Every download, and every child process, heeds this.
    return offline


def _seconds(_context: click.Context, _option: click.Parameter, seconds: float) -> float:
    if math.isnan(seconds):
        raise click.BadParameter("it must be a number")
    return seconds


spec_options = together(
    click.option(
        "--set",
        "overrides",
        multiple=True,
        type=text_argument,
        metavar="FIELD=VALUE",
        callback=_overrides,
        help="Override a spec field, as in unicode.version=15.0.",
    ),
    click.option(
        "--offline", is_flag=True, callback=_offline, help="Never download a vocabulary or an engine."
    ),
)
engine_options = together(
    click.option(
        "-e",
        "--engine",
        "engines",
        multiple=True,
        metavar="ENGINE",
        help="NAME[==VERSION][:FILE] or cmd:COMMAND.",
    ),
    click.option(
        "--python",
        type=click.Path(exists=True, dir_okay=False),
        help="Run built-in engines with this interpreter.",
    ),
    click.option(
        "--timeout",
        type=click.FloatRange(0, 86_400, min_open=True),
        callback=_seconds,
        default=10.0,
        show_default=True,
        help="Seconds that an engine may take on one text.",
    ),
)
mode_option = click.option(
    "--mode",
    type=click.Choice(["plain", "special", "framed"]),
    default="plain",
    show_default=True,
    help="special also looks for special tokens; framed also adds BOS and EOS.",
)
depth_option = click.option(
    "--depth", type=click.Choice(["golden", "standard", "exhaustive"]), default="standard", show_default=True
)
cases_option = click.option(
    "--cases",
    "case_files",
    multiple=True,
    type=click.Path(path_type=Path),
    help="A YAML file of your own cases.",
)
output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write here, not to standard output.",
)
force_option = click.option("--force", is_flag=True, help="Replace the output file if it exists.")


def emit(content: str, output: Path | None) -> None:
    """Writes a command's result as UTF-8, to a file or to standard output."""
    from tokspec_adapters.storage import write_atomically

    if output:
        write_atomically(output, content)
    else:
        click.echo(content.encode(errors="backslashreplace"), nl=False)


def emit_text(text: str) -> None:
    """Writes users' text exactly, except that on a terminal its control characters are escaped."""
    from tokspec.reports.visible import inert

    emit("\n".join(map(inert, text.split("\n"))) if sys.stdout.isatty() else text, None)
