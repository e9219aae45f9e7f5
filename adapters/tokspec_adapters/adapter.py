"""What tokspec needs to know about an engine that it can start itself."""

import json
import os
import pkgutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

from tokspec_adapters import engines
from tokspec_adapters.source import Source
from tokspec_reference.errors import TokspecError, suggestion

ENTRY_POINT_GROUP = "tokspec.adapters"
_WORKERS = Path(__file__).parent / "workers"


@dataclass(frozen=True)
class Job:
    """What an adapter prepares an engine from."""

    source: Source
    scratch: Path
    """A folder for files made for the engine, removed after the run."""
    file: Path | None = None
    """The user's own file or folder, from ENGINE:FILE."""
    offline: bool = False
    pinned: Callable[[str], bytes] | None = None
    """For a format, the spec as written when it was pinned, so that a later release gives the same file."""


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
    """The worker's command line, from the Python interpreter to use or, for npm, the folder to look in."""
    prepare: Callable[[Job], Loading]
    """Raises UnsupportedError where the engine cannot express the spec."""
    package: str | None = None
    """The engine's package in its registry, which NAME==VERSION installs."""
    install: str = ""
    """The command that installs the engine, if it is not `pip install PACKAGE`."""
    by_default: bool = False
    """Whether it runs, if installed, when no engine is named."""
    also_needs: tuple[str, ...] = ()
    """Distributions that the engine needs for some files, and does not install itself."""
    registry: Literal["pypi", "npm"] = "pypi"

    @property
    def install_command(self) -> str:
        client = "npm" if self.registry == "npm" else "pip"
        return self.install or " ".join([client, "install", self.package or self.name, *self.also_needs])

    def installed_version(self) -> str:
        """Found without starting the engine. Empty if it is not installed, or is no package."""
        if self.package is None:
            return ""
        if self.registry == "pypi":
            from importlib.metadata import distributions

            return next((found.version for found in distributions(name=self.package)), "")
        folders = [folder / "node_modules" for folder in (Path.cwd(), *Path.cwd().parents)]
        folders += map(Path, filter(None, os.environ.get("NODE_PATH", "").split(os.pathsep)))
        manifests = (folder / self.package / "package.json" for folder in folders)
        return next((json.loads(file.read_bytes())["version"] for file in manifests if file.is_file()), "")


def python_worker(module: str | Path, *arguments: str) -> Callable[[str], list[str]]:
    """The command for a module or a file with a `Worker` class; see `workers/serve.py`."""
    return lambda python: [python, str(_WORKERS / "launch.py"), str(module), *arguments]


def node_worker(script: str | Path) -> Callable[[str], list[str]]:
    """The command for a script that exports a worker; see `workers/serve.cjs`."""
    return lambda folder: ["node", str(_WORKERS / "serve.cjs"), str(_WORKERS / script), folder]


@cache
def built_in_adapters() -> dict[str, Adapter]:
    modules = (import_module(f"{engines.__name__}.{m.name}") for m in pkgutil.iter_modules(engines.__path__))
    return {adapter.name: adapter for module in modules for adapter in module.ADAPTERS}


def all_adapters() -> dict[str, Adapter]:
    """Without those of other packages that fail to load: naming one says why."""
    adapters = dict(built_in_adapters())
    for name in _entry_points():
        with suppress(TokspecError):
            adapters[name] = find_adapter(name)
    return adapters


def find_adapter(name: str) -> Adapter:
    """Another package's code is loaded only when its adapter is named, and cannot replace one built in."""
    if name in built_in_adapters():
        return built_in_adapters()[name]
    if (point := _entry_points().get(name)) is None:
        hint = suggestion(name, sorted({*built_in_adapters(), *_entry_points()}))
        raise TokspecError(f"there is no engine {name}. {hint} For your own, write cmd:COMMAND.")
    try:
        adapter = point.load()
    except Exception as error:
        raise TokspecError(f"cannot load the adapter {name} from {point.value}: {error!r}") from None
    if not isinstance(adapter, Adapter):
        raise TokspecError(f"{point.value}, registered as {name}, is not a tokspec_adapters.adapter.Adapter")
    return adapter


def _entry_points() -> dict[str, Any]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=ENTRY_POINT_GROUP)}
