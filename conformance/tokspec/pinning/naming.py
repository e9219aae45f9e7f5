"""What specs, engines and files are called in a lock: the same on every machine."""

import os
import shlex
from dataclasses import replace
from pathlib import Path

from tokspec_adapters.adapter import find_adapter
from tokspec_adapters.engine import Engine
from tokspec_reference.errors import TokspecError
from tokspec_reference.spec import catalogue


def relative(path: Path, folder: Path) -> str:
    # The file itself is not resolved: a link may be pointed at another model later.
    path = Path(os.path.abspath(path))
    return Path(os.path.relpath(path.parent.resolve() / path.name, folder)).as_posix()


def source_name(spec: str | Path, folder: Path) -> str:
    """A path starts with a dot, so that it is never taken for a name in the catalogue."""
    if isinstance(spec, str) and (spec in catalogue() or spec.startswith("hf:")):
        return spec
    if isinstance(spec, str) and spec.isidentifier() and not Path(spec).exists():
        return spec
    path = relative(Path(spec), folder)
    return path if path.startswith("../") else f"./{path}"


def source_path(name: str, folder: Path) -> Path | None:
    return Path(os.path.normpath(folder / name)) if name.startswith(".") else None


def engine_name(engine: Engine, folder: Path) -> str:
    """It has no version, since a pin outlives the version that it was made with."""
    if engine.adapter:
        return engine.adapter.name + (f":{relative(engine.file, folder)}" if engine.file else "")
    if engine.command:
        return "cmd:" + shlex.join(_portable(word, folder) for word in engine.command)
    return engine.label


def _portable(word: str, folder: Path) -> str:
    option, equals, value = word.partition("=") if word.startswith("-") else ("", "", word)
    if not os.path.isabs(value):
        return word
    path = relative(Path(value), folder)
    return option + equals + (Path(value).name if path.startswith("..") else path)


def must_be_given(name: str) -> bool:
    return name.startswith(("cmd:", "python:"))


def installed_engine(name: str, folder: Path, python: str | None, offline: bool) -> Engine:
    """The one way from a lock to an engine. It can give no command, version or interpreter."""
    adapter, _, file = name.partition(":")
    engine = Engine(name, find_adapter(adapter), python=python, offline=offline)
    if file and not (folder / file).exists():
        raise TokspecError(f"{file}, the file of the pinned engine {adapter}, does not exist")
    return replace(engine, file=folder / file) if file else engine
