"""Loading a spec: `extends`, overrides, validation and defaults."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tokspec_reference.documents import Document, FieldPath, copied, read_document
from tokspec_reference.errors import PatternError, suggestion
from tokspec_reference.pattern.parser import parse
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.semantics import Semantics, resolve_semantics
from tokspec_reference.validation import schema, validate
from tokspec_spec import CATALOGUE

FORMAT_VERSION = 1
MAX_EXTENDS = 16

Fields = dict[str, Any]

# These describe the parent's publication, which a changed method no longer matches.
_NOT_INHERITED = ("name", "description", "authority", "published")


class Spec:
    """A valid spec. `written` is what its files say, and `fields` is that with every default filled in."""

    def __init__(self, document: Document, folders: tuple[Path, ...] = (), *, trusted: bool = False) -> None:
        self._document = document
        self.folders = folders
        """Where its files are looked for first: its own folder, then those of the specs it extends."""
        _tidy(document)
        if not trusted:
            validate(document, "spec")
            self._check_meaning()

    @property
    def written(self) -> Fields:
        return self._document.data  # type: ignore[no-any-return]

    @cached_property
    def fields(self) -> Fields:
        return _with_defaults(copied(self.written))

    @property
    def name(self) -> str:
        return str(self.written["name"])

    def __getitem__(self, key: str) -> Any:
        return self.fields[key]

    def get(self, key: str) -> Any:
        return self.fields.get(key)

    def semantics(self, step: Mapping[str, Any] | None = None) -> Semantics:
        return resolve_semantics(self.fields, step or {})

    def steps(self) -> Iterator[tuple[FieldPath, Fields]]:
        """Every step of every stage, with its path."""
        for stage in ("normalize", "split"):
            yield from (((stage, index), step) for index, step in enumerate(self[stage]))
        yield from ((("decode", "steps", index), step) for index, step in enumerate(self["decode"]["steps"]))

    def error(self, path: FieldPath, message: str) -> Exception:
        return self._document.error(path, message)

    def changed(self, changes: Mapping[str, Any], *, trusted: bool = False) -> "Spec":
        """This spec with fields set, as in `{"split.0.digit_group": 2}`. None removes a field."""
        old = self._document
        document = replace(old, data=copied(old.data), places=dict(old.places), spellings=dict(old.spellings))
        for dotted, value in changes.items():
            path = _set(document, dotted.split("."), copied(value))
            document.places[path] = "--set"
            document.spellings[path] = str(value) if type(value) is int else ""
        return Spec(document, self.folders, trusted=trusted)

    def _check_meaning(self) -> None:
        if "extends" in self.written:
            raise self.error(("extends",), "only a spec file can extend another")
        kind = (self.get("model") or {}).get("kind", "identity")
        if kind != "identity" and not self.written.keys() & {"vocabulary", "fit"}:
            raise self.error(("model",), f"a {kind} model needs a vocabulary, or a fit section to learn one.")
        for path, step in self.steps():
            key = step_kind(step)
            if "tokens" in step and path[0] != "decode":
                raise self.error((*path, "tokens"), "only decode steps choose tokens. Remove it.")
            if key == "pattern" and "keep" not in (step["matches"], step["unmatched"]):
                raise self.error(path, "one of matches and unmatched must be keep")
            try:
                if key in ("pattern", "replace", "pad"):
                    parse(build_pattern(step) if key == "pattern" else step[key], self.semantics(step))
            except PatternError as error:
                raise self.error((*path, key), str(error)) from None


def step_kind(step: Mapping[str, Any]) -> str:
    """The key that says what a step does, such as `pattern` or `form`."""
    definitions = schema("spec")["$defs"]
    return next(key for key in step if f"{key}_step" in definitions)


def catalogue() -> dict[str, Path]:
    return {path.stem: path for path in sorted(CATALOGUE.glob("*.yaml"))}


def load_spec(path: Path) -> Spec:
    document, folders = _read_chain(path, ())
    return Spec(document, folders, trusted=folders[0] == CATALOGUE.resolve())


def spec_from_fields(fields: Mapping[str, Any], folder: Path | None = None) -> Spec:
    """A spec from plain data, as an importer or a lock file gives it."""
    return Spec(Document(copied(dict(fields)), str(fields.get("name", "spec"))), (folder,) if folder else ())


def _read_chain(path: Path, children: tuple[Path, ...]) -> tuple[Document, tuple[Path, ...]]:
    document, real = read_document(path), path.resolve()
    if not isinstance(document.data, dict):
        raise document.error((), "not a spec. A spec is a mapping that starts with `tokspec: 1`.")
    version = document.data.get("tokspec")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise document.error(("tokspec",), f"format {version} is newer than this tokspec. Upgrade tokspec.")
    if "extends" not in document.data:
        return document, (real.parent,)
    parent_name = str(document.data.pop("extends"))
    parent_path = catalogue().get(parent_name, path.parent / parent_name)
    if not parent_path.is_file():
        hint = suggestion(parent_name, catalogue())
        raise document.error(("extends",), f"{parent_name} is no file and is not in the catalogue. {hint}")
    if parent_path.resolve() in (*children, real):
        raise document.error(("extends",), f"{parent_name} leads back to this spec. Break the circle.")
    if len(children) >= MAX_EXTENDS:
        raise document.error(("extends",), f"more than {MAX_EXTENDS} specs extend each other")
    parent, folders = _read_chain(parent_path, (*children, real))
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
    return re.fullmatch("[0-9]{1,6}", str(key)) is not None


def _merge(old: Any, new: Any, document: Document, path: FieldPath) -> Any:
    if isinstance(old, list) and isinstance(new, dict):
        for key in new:
            if not _is_index(key) or int(key) >= len(old):
                hint = f"Give a whole list, or a position below {len(old)}."
                raise document.error((*path, key), f"the parent has a list here. {hint}")
        items = _merge({str(index): item for index, item in enumerate(old)}, new, document, path)
        return list(items.values())
    if not isinstance(old, dict) or not isinstance(new, dict):
        return new
    # Another file, or another kind of model, shares nothing with the parent's.
    if any(key in new and new[key] != old.get(key, new[key]) for key in ("sha256", "kind")):
        return new
    merged = old | {key: _merge(old.get(key), value, document, (*path, key)) for key, value in new.items()}
    return {key: value for key, value in merged.items() if value is not None}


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
        if not keys:
            holder[key] = value
            if value is None:
                del holder[key]
            return tuple(path)
        holder = holder.setdefault(key, {}) if isinstance(holder, dict) else holder[key]


def _tidy(document: Document) -> None:
    """Accepts `16`, `16.0` and `16.0.0` as one Unicode version, and a hash in capitals."""

    def visit(value: Any, key: object) -> None:
        if isinstance(value, dict):
            if key == "unicode" and (found := re.fullmatch(r"(\d+)(\.\d)?(\.0)?", str(value.get("version")))):
                value["version"] = found[1] + (found[2] or ".0")
            if key != "substitute" and isinstance(value.get("sha256"), str):
                value["sha256"] = value["sha256"].lower()
        if isinstance(value, dict | list):
            for inner_key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                visit(inner, inner_key)

    visit(document.data, None)


def _with_defaults(fields: Fields) -> Fields:
    root = schema("spec")

    def fill(value: Fields, definition: Fields) -> None:
        for key, inner in definition["properties"].items():
            if "default" in inner:
                value.setdefault(key, copied(inner["default"]))
            if key in value and inner.get("additionalProperties") is False:
                fill(value[key], inner)

    fill(fields, root)
    if model := fields.get("model"):
        fill(model, root["$defs"][f"{model['kind']}_model"])
    over_bytes = model and model["units"] == "bytes"
    fields["decode"].setdefault("steps", [{"bytes": "display"}] if over_bytes else [])
    for step in [*fields["normalize"], *fields["split"], *fields["decode"]["steps"]]:
        fill(step, root["$defs"][f"{step_kind(step)}_step"])
    return fields
