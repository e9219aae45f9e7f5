"""Changing a spec's fields: by a file that `extends` it, and by `--set`."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from tokspec_reference.documents import Document, FieldPath, copied, read_document, shown
from tokspec_reference.errors import suggestion

FORMAT_VERSION = 1
MAX_EXTENDS = 16

# These describe the parent's publication, which a changed method no longer matches.
_NOT_INHERITED = ("name", "description", "authority", "published")
# Another kind of model, or another file, shares nothing with the parent's.
_IDENTITY: dict[FieldPath, str] = {
    ("model",): "kind",
    ("vocabulary",): "sha256",
    ("vocabulary", "merges"): "sha256",
}


def read_extended(
    path: Path, catalogue: Mapping[str, Path], children: tuple[Path, ...] = ()
) -> tuple[Document, tuple[Path, ...]]:
    """A spec file merged into those that it extends, and the folder of each."""
    document, real = read_document(path), path.resolve()
    if not isinstance(document.data, dict):
        raise document.error((), "not a spec. A spec is a mapping that starts with `tokspec: 1`.")
    version = document.data.get("tokspec")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise document.error(("tokspec",), f"format {version} is newer than this tokspec. Upgrade tokspec.")
    if "extends" not in document.data:
        return document, (real.parent,)
    written = document.data.pop("extends")
    if not isinstance(written, str | int):
        raise document.error(("extends",), "must be one catalogue name, or the path of one spec")
    parent_name, parent_path = shown(written), catalogue.get(str(written), path.parent / str(written))
    if not os.path.isfile(parent_path):  # Path.is_file raises for a name that is too long.
        is_path = Path(parent_name).suffix in (".yaml", ".yml")
        hint = "A path starts from this spec's folder." if is_path else suggestion(written, catalogue)
        raise document.error(("extends",), f"{parent_name} is no file and is not in the catalogue. {hint}")
    if parent_path.resolve() in (*children, real):
        raise document.error(("extends",), f"{parent_name} leads back to this spec. Break the circle.")
    if len(children) >= MAX_EXTENDS:
        raise document.error(("extends",), f"more than {MAX_EXTENDS} specs extend each other")
    parent, folders = read_extended(parent_path, catalogue, (*children, real))
    inherited = {key: value for key, value in parent.data.items() if key not in _NOT_INHERITED}
    document.data = _merge(inherited, document.data, document, ())
    document.places = parent.places | _with_indexes(document.places)
    document.spellings = parent.spellings | _with_indexes(document.spellings)
    return document, (real.parent, *folders)


def _with_indexes(by_path: dict[FieldPath, str]) -> dict[FieldPath, str]:
    """A child writes list positions as keys, so its paths are also filed under numbers."""

    def numbered(path: FieldPath) -> FieldPath:
        return tuple(int(key) if _is_index(key) else key for key in path)

    return by_path | {numbered(path): value for path, value in by_path.items()}


def _is_index(key: str | int) -> bool:
    return re.fullmatch("0|[1-9][0-9]{0,5}", str(key)) is not None


def _merge(old: Any, new: Any, document: Document, path: FieldPath) -> Any:
    if isinstance(old, list) and isinstance(new, dict):
        for key in new:
            if not _is_index(key) or int(key) >= len(old):
                hint = f"Give a whole list, or a position below {len(old)}."
                raise document.error((*path, key), f"the parent has a list here. {hint}")
        items = _merge({str(index): item for index, item in enumerate(old)}, new, document, path)
        return list(items.values())
    if not isinstance(new, dict):
        return new
    if not isinstance(old, dict) or _is_another(old, new, _IDENTITY.get(path)):
        old = {}
    merged = old | {key: _merge(old.get(key), value, document, (*path, key)) for key, value in new.items()}
    return {key: value for key, value in merged.items() if value is not None}


def _is_another(old: dict[Any, Any], new: dict[Any, Any], key: str | None) -> bool:
    return key in old and key in new and str(old[key]).lower() != str(new[key]).lower()


def with_changes(old: Document, changes: Mapping[str, Any]) -> Document:
    document = replace(old, data=copied(old.data), places=dict(old.places), spellings=dict(old.spellings))
    for dotted, value in changes.items():
        # Only a command line can bring one in: YAML refuses them.
        if re.search("[\ud800-\udfff]", json.dumps([dotted, value], ensure_ascii=False, default=repr)):
            raise Document(None, "--set").error((dotted,), "a lone surrogate is not text. Use UTF-8.")
        path = _set(document, dotted.split("."), copied(value))
        if isinstance(value, dict | list):
            for notes in (document.places, document.spellings):
                for inner in [inner for inner in notes if inner[: len(path)] == path]:
                    del notes[inner]
        document.places[path] = "--set"
        document.spellings[path] = json.dumps(value) if isinstance(value, int) else ""
    return document


def _set(document: Document, keys: list[str], value: Any) -> FieldPath:
    holder, path = document.data, list[str | int]()
    while True:
        key: Any = keys.pop(0)
        if isinstance(holder, list) and not _is_index(key):
            # `split.digit_group` means the first step that has such a field.
            keys.insert(0, key)
            key = next((n for n, item in enumerate(holder) if isinstance(item, dict) and key in item), 0)
        if isinstance(holder, list):
            key = int(key)
        path.append(key)
        if not isinstance(holder, dict) and not (isinstance(holder, list) and key < len(holder)):
            raise Document(None, "--set").error(tuple(path), "the spec has no such field")
        if isinstance(holder, dict) and key not in holder:
            document.places[tuple(path)] = "--set"
        if not keys:
            holder[key] = value
            if value is None:
                del holder[key]
            return tuple(path)
        holder = holder.setdefault(key, {}) if isinstance(holder, dict) else holder[key]
