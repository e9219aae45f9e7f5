"""Loading a spec: validation, and defaults."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from tokspec_reference.documents import Document, FieldPath, copied
from tokspec_reference.overriding import FORMAT_VERSION as FORMAT_VERSION
from tokspec_reference.overriding import read_extended, with_changes
from tokspec_reference.semantics import Semantics, resolve_semantics
from tokspec_reference.spec_checks import check_meaning
from tokspec_reference.validation import schema, validate
from tokspec_spec import CATALOGUE

Fields = dict[str, Any]


class Spec:
    """A valid spec. `written` is what its files say, and `fields` is that with every default filled in."""

    def __init__(self, document: Document, folders: tuple[Path, ...] = (), *, trusted: bool = False) -> None:
        self._document = document
        self.folders = folders
        """Where its files are looked for first: its own folder, then those of the specs it extends."""
        _tidy(document)
        if not trusted:
            validate(document, "spec")
            check_meaning(self, {path: step_kind(step) for path, step in self.steps()})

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

    def place(self, path: FieldPath) -> str:
        """Where a field, or the nearest one around it, was written, as FILE:LINE. Empty if it has no line."""
        return self._document.place(path)

    def error(self, path: FieldPath, message: str) -> Exception:
        return self._document.error(path, message)

    def changed(self, changes: Mapping[str, Any], *, trusted: bool = False) -> "Spec":
        """This spec with fields set, as in `{"split.0.digit_group": 2}`. None removes a field."""
        return Spec(with_changes(self._document, changes), self.folders, trusted=trusted)


def step_kind(step: Mapping[str, Any]) -> str:
    """The key that says what a step does, such as `pattern` or `form`."""
    definitions = schema("spec")["$defs"]
    return next(key for key in step if f"{key}_step" in definitions)


def catalogue() -> dict[str, Path]:
    return {path.stem: path for path in sorted(CATALOGUE.glob("*.yaml"))}


def load_spec(path: Path) -> Spec:
    document, folders = read_extended(path, catalogue())
    return Spec(document, folders, trusted=folders[0] == CATALOGUE.resolve())


def spec_from_fields(fields: Mapping[str, Any], folder: Path | None = None) -> Spec:
    """A spec from plain data, as an importer or a lock file gives it."""
    return Spec(Document(copied(dict(fields)), str(fields.get("name", "spec"))), (folder,) if folder else ())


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
