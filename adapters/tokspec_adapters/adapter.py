"""What tokspec needs to know about an engine that it can start itself."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from tokspec_adapters import engines
from tokspec_adapters.source import Source
from tokspec_reference.errors import TokspecError, suggestion

ENTRY_POINT_GROUP = "tokspec.adapters"
_LAUNCHER = Path(__file__).parent / "workers" / "launch.py"


@dataclass(frozen=True)
class Job:
    """What an adapter prepares an engine from."""

    source: Source
    scratch: Path
    """A folder for files made for the engine, removed after the run."""
    file: Path | None = None
    """The user's own file or folder, from ENGINE:FILE."""


@dataclass(frozen=True)
class Loading:
    """The content of a `load` request."""

    given: str
    """What the engine was given, in words, for the report."""
    files: dict[str, Path] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Adapter:
    name: str
    command: Callable[[str], list[str]]
    """The worker's command line, from the Python interpreter to use."""
    prepare: Callable[[Job], Loading]
    """Raises UnsupportedError where the engine cannot express the spec."""
    package: str | None = None
    """The engine's distribution on PyPI, which NAME==VERSION installs."""
    install: str = ""
    """The command that installs the engine, if it is not `pip install PACKAGE`."""
    by_default: bool = False
    """Whether it runs, if installed, when no engine is named."""

    @property
    def install_command(self) -> str:
        return self.install or f"pip install {self.package}"


def python_worker(module: str, *arguments: str) -> Callable[[str], list[str]]:
    """The command for a module with a `Worker` class; see `workers/serve.py`."""
    return lambda python: [python, str(_LAUNCHER), module, *arguments]


@cache
def built_in_adapters() -> dict[str, Adapter]:
    modules = (import_module(f"{engines.__name__}.{m.name}") for m in pkgutil.iter_modules(engines.__path__))
    return {adapter.name: adapter for module in modules for adapter in module.ADAPTERS}


def all_adapters() -> dict[str, Adapter]:
    from importlib.metadata import entry_points

    return {point.name: point.load() for point in entry_points(group=ENTRY_POINT_GROUP)} | built_in_adapters()


def find_adapter(name: str) -> Adapter:
    adapters = built_in_adapters() if name in built_in_adapters() else all_adapters()
    if name not in adapters:
        hint = suggestion(name, sorted(adapters))
        raise TokspecError(f"there is no engine {name}. {hint} For your own, write cmd:COMMAND.")
    return adapters[name]
