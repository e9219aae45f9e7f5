"""An engine as the user names it: NAME[==VERSION][:FILE], or cmd:COMMAND."""

import re
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from tokspec_adapters.adapter import Adapter, Job, Loading, find_adapter
from tokspec_adapters.channel import Channel
from tokspec_adapters.protocol import MissingEngineError
from tokspec_reference.errors import TokspecError


@dataclass(frozen=True)
class Engine:
    label: str
    """As it was written."""
    adapter: Adapter | None = None
    command: tuple[str, ...] = ()
    version: str | None = None
    """The version asked for."""
    file: Path | None = None
    python: str | None = None
    offline: bool = False
    """Whether a version that is not in the cache may not be installed."""

    def start(self) -> Channel:
        if self.adapter is None:
            return Channel(self.command)
        if self.adapter.registry == "npm" and not shutil.which("node"):
            raise MissingEngineError(
                f"{self.adapter.name} needs Node.js. Install that, then run: {self.adapter.install_command}"
            )
        environment = self._environment(self.adapter)
        program, *arguments = self.adapter.command(environment)
        # PYTHONPATH could put another version in front of the one asked for.
        isolation = ["-E"] if self.version and program == environment else []
        return Channel([program, *isolation, *arguments])

    def missing(self) -> MissingEngineError:
        assert self.adapter
        command = self.adapter.install_command
        if self.python and command.startswith("pip "):
            command = f"{shlex.quote(self.python)} -m {command}"
        return MissingEngineError(f"{self.adapter.name} is not installed. Run: {command}")

    def _environment(self, adapter: Adapter) -> str:
        if not self.version:
            return str(Path.cwd()) if adapter.registry == "npm" else self.python or sys.executable
        from tokspec_adapters.environments import node_folder_with, python_with

        build = node_folder_with if adapter.registry == "npm" else python_with
        return build(adapter, self.version, self.offline)

    def prepare(self, job: Job) -> Loading:
        if self.adapter:
            return self.adapter.prepare(job)
        spec, source = job.source.spec, job.source
        files = {entry["format"]: source.published(entry["format"]) for entry in spec["published"]}
        if entry := spec.get("vocabulary"):
            files[entry["format"]] = source.locate(spec, ("vocabulary",))
            if "merges" in entry:
                files["merges"] = source.locate(spec, ("vocabulary", "merges"))
        return Loading("the spec and its files", {k: path for k, path in files.items() if path}, spec.fields)


def parse_engine(text: str, python: str | None = None, offline: bool = False) -> Engine:
    if text.startswith("cmd:"):
        try:
            command = shlex.split(text.removeprefix("cmd:"))
        except ValueError as error:
            raise TokspecError(f"cannot read the command in {text}: {error}") from None
        if not command:
            raise TokspecError("cmd: needs a command, as in -e 'cmd:python my_adapter.py'")
        return Engine(text, command=tuple(command))
    found = re.fullmatch(r"([^=:]+)(?:==(\w[\w.+!*-]*))?(?::(.+))?", text, re.DOTALL)
    if not found:
        raise TokspecError(f"cannot read the engine {text}. Write NAME[==VERSION][:FILE] or cmd:COMMAND.")
    adapter, file = find_adapter(found[1]), Path(found[3]).expanduser() if found[3] else None
    if file and not file.exists():
        raise TokspecError(f"{file}, named in the engine {text}, does not exist")
    if found[2] and not adapter.package:
        raise TokspecError(f"{adapter.name} is no package, so it has no versions. Use --python PATH instead.")
    return Engine(text, adapter, version=found[2], file=file, python=python, offline=offline)
