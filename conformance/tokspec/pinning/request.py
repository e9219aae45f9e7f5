"""What the user asked `pin` or `check` for, and which pinned pairs that names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tokspec.pinning.lockfile import Entry, Lock, Pin, as_read
from tokspec.pinning.naming import engine_name, installed_engine, must_be_given, source_name
from tokspec.running.runner import Options
from tokspec_adapters.engine import Engine
from tokspec_reference.errors import TokspecError


@dataclass(frozen=True)
class Request:
    specs: Sequence[str | Path]
    engines: Sequence[Engine]
    chosen: Mapping[str, Any] = field(default_factory=dict)
    """The fields of `Options` that the user gave. For the others, a pin's own settings hold."""
    overrides: Mapping[str, Any] = field(default_factory=dict)
    offline: bool = False
    python: str | None = None

    @property
    def options(self) -> Options:
        return Options(**self.chosen)

    def options_for(self, lock: Lock, pin: Pin) -> Options:
        pinned: dict[str, Any] = {key: pin[key] for key in ("depth", "golden", "accept") if key in pin}
        pinned["case_files"] = [lock.folder / name for name in pin.get("case_files", ())]
        pinned |= {"timeout": float(pin["timeout"])} if "timeout" in pin else {}
        return Options(**pinned | dict(self.chosen))

    def pins_of(self, lock: Lock, spec: str | Path) -> list[tuple[Entry, Pin]]:
        key = source_name(spec, lock.folder), as_read(dict(self.overrides))
        return [(entry, pin) for entry, pin in lock.pairs() if (entry["source"], entry.get("set", {})) == key]

    def every_pin(self, lock: Lock) -> list[tuple[Entry, Pin, Engine]]:
        """What a request with no spec names: all pins, or those of its engines."""
        if self.overrides:
            raise TokspecError("--set needs a SPEC: the specs in a lock are frozen")
        if not self.engines:
            return self.as_installed(lock, lock.pairs())
        pinned = {pin["engine"] for _, pin in lock.pairs()}
        commands = [name for name in pinned if name.startswith("cmd:")]
        found = []
        for engine in self.engines:
            name = engine_name(engine, lock.folder)
            if engine.command and len(commands) == 1:
                name = commands[0]  # How the one command is spelled may differ between machines.
            if name not in pinned:
                listed = f"It pins {', '.join(sorted(pinned)) or 'nothing'}"
                raise TokspecError(f"{lock.path} does not pin {name}. {listed}. For another, name a SPEC.")
            found += [(entry, pin, engine) for entry, pin in lock.pairs() if pin["engine"] == name]
        return found

    def as_installed(self, lock: Lock, pairs: list[tuple[Entry, Pin]]) -> list[tuple[Entry, Pin, Engine]]:
        names = sorted({pin["engine"] for _, pin in pairs})
        if own := [name for name in names if must_be_given(name)]:
            how = "name each engine to run with -e" if own[0].startswith("cmd:") else "pass it from Python"
            raise TokspecError(
                f"{lock.path} pins {own[0]}, and a lock file never starts a command or imports code. "
                f"If you trust it, {how}. The pinned engines are: {', '.join(names)}"
            )
        engines = {name: installed_engine(name, lock.folder, self.python, self.offline) for name in names}
        return [(entry, pin, engines[pin["engine"]]) for entry, pin in pairs]
