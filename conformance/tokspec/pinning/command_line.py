"""What the commands `pin` and `check` share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from tokspec.pinning.request import Request

DEFAULT_LOCK = Path("tokspec.lock")

lock_option = click.option(
    "--lock", type=click.Path(dir_okay=False, path_type=Path), help=f"[default: {DEFAULT_LOCK}]"
)


def request_from(given: dict[str, Any], status: Callable[[str, int, int], None]) -> "Request":
    from tokspec.pinning.request import Request
    from tokspec_adapters.engine import parse_engine

    source_of = click.get_current_context().get_parameter_source
    names = ("depth", "case_files", "golden", "timeout", "require", "accept")
    chosen = {name: given[name] for name in names if source_of(name) != click.core.ParameterSource.DEFAULT}
    python, offline = given["python"], given["offline"]
    engines = [parse_engine(name, python, offline) for name in dict.fromkeys(given["engines"])]
    return Request(given["specs"], engines, chosen | {"status": status}, given["overrides"], offline, python)
