"""A cached environment for each version of an engine, so that versions can run side by side."""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock

from tokspec_adapters.adapter import Adapter
from tokspec_adapters.channel import kill_group
from tokspec_adapters.protocol import MissingEngineError
from tokspec_adapters.storage import cache_folder

_CERTIFICATES = ("SSL_CERT_FILE", "PIP_CERT", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")


def python_with(adapter: Adapter, version: str, offline: bool = False) -> str:
    """The interpreter of an environment that holds that version of the engine, and nothing of tokspec."""
    wanted = f"{adapter.package}=={version}"

    def python(folder: Path) -> str:
        return str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))

    def commands(folder: Path) -> list[list[str]]:
        try:
            from uv import find_uv_bin
        except ImportError:
            raise MissingEngineError(
                f"installing {wanted} needs an extra. Run: pip install 'tokspec[versions]'"
            ) from None
        uv = [find_uv_bin(), "--quiet"]
        return [
            [*uv, "venv", "--no-project", "--allow-existing", "--python", sys.executable, str(folder)],
            [*uv, "pip", "install", "--python", python(folder), wanted, *adapter.also_needs],
        ]

    # The folder is named for what its wheels depend on, since machines may share a cache.
    name = "+".join([wanted, *adapter.also_needs, sys.implementation.cache_tag, sysconfig.get_platform()])
    return python(_built(name, wanted, commands, offline, lambda folder: os.path.exists(python(folder))))


def node_folder_with(adapter: Adapter, version: str, offline: bool = False) -> str:
    """A folder whose node_modules holds that version of the engine."""
    wanted = f"{adapter.package}@{version}"

    def commands(folder: Path) -> list[list[str]]:
        if not (npm := shutil.which("npm")):
            raise MissingEngineError(f"installing {wanted} needs npm, which comes with Node.js")
        quiet = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        return [[npm, "install", "--prefix", str(folder), *quiet, wanted]]

    return str(_built(wanted, wanted, commands, offline, lambda folder: (folder / "node_modules").is_dir()))


def _built(
    name: str,
    wanted: str,
    commands: Callable[[Path], list[list[str]]],
    offline: bool,
    works: Callable[[Path], bool],
) -> Path:
    """Marked as ready last, under a lock, so that no run sees what another has half built."""
    folder = cache_folder("environments").absolute() / quote(name, safe="=+@")
    ready = folder / "ready"
    if ready.exists() and works(folder):
        return folder
    from huggingface_hub.constants import HF_HUB_OFFLINE

    if offline or HF_HUB_OFFLINE:
        raise MissingEngineError(f"{wanted} is not in the cache, and this run is offline")
    steps = commands(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if ready.exists() and works(folder):
            return folder
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        try:
            for command in steps:
                _run(command, folder, wanted)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        ready.touch()
    return folder


def _run(command: list[str], folder: Path, wanted: str) -> None:
    # uv reads only the first of these variables.
    certificates = [{"SSL_CERT_FILE": os.environ[name]} for name in _CERTIFICATES if os.environ.get(name)]
    with subprocess.Popen(
        command,
        cwd=folder,  # The settings of the user's project are not meant for this environment.
        env=os.environ | next(iter(certificates), {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as process:
        try:
            output = process.communicate()[0]
        except BaseException:
            kill_group(process)
            raise
    if process.returncode:
        said = " ".join(output.decode(errors="replace").split())
        raise MissingEngineError(f"{wanted} could not be installed: {said[:600]}")
