"""Reads and writes tokspec.lock. docs/lock-format.md describes it."""

import hashlib
import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tokspec.pinning.companion import NAME, Companion, read_companion
from tokspec.reports.visible import inert
from tokspec_adapters.spec_writer import spec_yaml
from tokspec_adapters.storage import cache_folder, write_atomically
from tokspec_reference.documents import MAX_BYTES, parse_document, read_document
from tokspec_reference.errors import SpecError, TokspecError
from tokspec_reference.validation import validate

FORMAT_VERSION = 1

Entry = dict[str, Any]
"""A frozen spec with its `engines`."""
Pin = dict[str, Any]
"""One of those engines."""

_HEADER = "# Written by `tokspec pin`. You may edit note, accept and timeout; comments are not kept.\n"
_UNSEALED = ("note", "accept", "timeout", "version")
_REMEDY = "Restore it from version control, or run `tokspec pin` to record today's behaviour."


@dataclass
class Lock:
    path: Path
    entries: list[Entry] = field(default_factory=list)

    @property
    def folder(self) -> Path:
        """What the paths in the lock start from."""
        return self.path.resolve().parent

    @property
    def companions(self) -> Path:
        path = self.path.resolve() if self.path.is_symlink() else self.path
        return path.with_name(f"{path.name}.d")

    def pairs(self) -> list[tuple[Entry, Pin]]:
        return [(entry, pin) for entry in self.entries for pin in entry["engines"]]

    def companion(self, entry: Entry) -> Companion:
        companion = read_companion(self.companions / entry["companion"], _REMEDY)
        labels = {pin["engine"] for pin in entry["engines"]}
        if companion.seal != seal(entry) or labels != companion.records.keys():
            raise TokspecError(
                f"{self.path}: the pin of {entry['source']} is out of step with {entry['companion']}: "
                f"it was merged, or edited beyond note, accept and timeout. {_REMEDY}"
            )
        return companion

    def save(self, new_companions: dict[str, bytes]) -> None:
        """Whenever this is killed, the lock on disk has the companions that it names."""
        self.entries.sort(key=lambda entry: (entry["source"], str(entry.get("set")), entry["companion"]))
        text = _HEADER + spec_yaml({"tokspec_lock": FORMAT_VERSION, "pins": self.entries})
        validate(parse_document(text, str(self.path)), "lock")
        for name, content in new_companions.items():
            write_atomically(self.companions / name, content)
        write_atomically(self.path, text)
        needed = {entry["companion"] for entry in self.entries}
        for file in self.companions.glob("*.xz"):
            if NAME.fullmatch(file.name) and file.name not in needed:
                file.unlink()


def read_lock(path: Path) -> Lock:
    try:
        document = read_document(path)
    except SpecError:
        _refuse_conflict(path)
        raise
    version = document.data.get("tokspec_lock") if isinstance(document.data, dict) else None
    if version is None:
        _refuse_conflict(path)
        raise document.error((), "not a lock file. One starts with `tokspec_lock: 1`.")
    if isinstance(version, int) and version > FORMAT_VERSION:
        message = f"format {version} is newer than this tokspec. Upgrade tokspec."
        raise document.error(("tokspec_lock",), message)
    validate(document, "lock")
    lock = Lock(path, document.data["pins"])
    keys = [(entry["source"], str(entry.get("set")), pin["engine"]) for entry, pin in lock.pairs()]
    for source, _, engine in (key for key in keys if keys.count(key) > 1):
        raise document.error(("pins",), f"{source} on {engine} is pinned twice. Remove one.")
    return lock


@contextmanager
def editing(path: Path) -> Iterator[Lock]:
    """The lock as it is now, which no other `pin` changes meanwhile."""
    from filelock import FileLock

    with FileLock(cache_folder("locks") / hashlib.sha256(bytes(path.resolve())).hexdigest()):
        yield read_lock(path) if path.exists() else Lock(path)


def seal(entry: Entry) -> str:
    def sealed(fields: dict[str, Any]) -> dict[str, Any]:
        lists = {key: list(map(sealed, fields[key])) for key in ("findings", "unstable") if key in fields}
        return {key: value for key, value in fields.items() if key not in _UNSEALED} | lists

    fields = entry | {"companion": None, "engines": list(map(sealed, entry["engines"]))}
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()


def as_read(fields: dict[str, Any]) -> dict[str, Any]:
    """The fields as they come back from the file, where 15.0 is text."""
    return dict(parse_document(spec_yaml({"fields": fields}), "the lock").data["fields"])


def tell(note: str) -> None:
    print(inert(f"note: {note}"), file=sys.stderr)


def _refuse_conflict(path: Path) -> None:
    content = path.read_bytes() if path.is_file() and path.stat().st_size <= MAX_BYTES else b""
    if content.startswith(b"version https://git-lfs"):
        raise TokspecError(f"{path} is a Git LFS pointer, not the file itself. Run `git lfs pull`.")
    if found := re.search(rb"^(<{7}|>{7}) ", content, re.MULTILINE):
        line = content.count(b"\n", 0, found.start()) + 1
        raise TokspecError(
            f"{path}:{line}: an unresolved merge conflict. "
            "Take one side's whole file, then pin again what the other side changed."
        )
