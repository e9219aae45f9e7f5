"""A hash of a spec's method, and of nothing else."""

import json
from dataclasses import asdict
from hashlib import sha256
from typing import Any

from tokspec_reference.added_tokens import added_tokens
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.spec import Fields, Spec, step_kind
from tokspec_reference.validation import schema

# What is left out is listed, so that a new field counts until someone decides otherwise.
_NOT_METHOD = {"tokspec", "name", "description", "authority", "published", "call_defaults"}
_SEMANTICS = {"dialect", "unicode", "regex"}


def fingerprint(spec: Spec) -> str:
    method = _without(spec.fields, _NOT_METHOD | _SEMANTICS | {"special_tokens"})
    method |= {
        "unicode": spec.semantics().version,
        "added_tokens": [asdict(token) for token in sorted(added_tokens(spec), key=lambda token: token.text)],
        "normalize": [_step(spec, step) for step in spec["normalize"]],
        "split": [_step(spec, step) for step in spec["split"]],
        "decode": spec["decode"] | {"steps": [_step(spec, step) for step in spec["decode"]["steps"]]},
    }
    if entry := spec.get("vocabulary"):
        method["vocabulary"] = [entry["format"], entry["sha256"], entry.get("merges", {}).get("sha256")]
        method.pop("fit", None)  # How the vocabulary was learned is history once its hash is known.
    if "factors" in method:
        method["factors"] = _factors(method["factors"])
    return sha256(json.dumps(method, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _step(spec: Spec, step: Fields) -> Fields:
    """The step with its pattern built, and its semantics spelled out in place of a preset's name."""
    kind, semantics = step_kind(step), asdict(spec.semantics(step))
    fields: dict[str, Any] = {"tokens": "all"} | _without(step, _SEMANTICS | {"contractions", "digit_group"})
    if kind == "pattern":
        fields[kind] = build_pattern(step)
    if kind == "substitute":
        fields[kind] = list(step[kind].items())  # Their order matters.
    return fields | {
        "semantics": semantics if kind in ("pattern", "replace", "pad") else semantics["version"]
    }


def _factors(factors: Fields) -> Fields:
    root = schema("factors")

    def filled(fields: Fields, definition: Fields) -> Fields:
        return {k: v["default"] for k, v in definition["properties"].items() if "default" in v} | fields

    groups = [filled(group, root["$defs"][f"{group['means']}_group"]) for group in factors.get("groups", ())]
    return filled(factors, root) | {"groups": groups}


def _without(fields: Fields, names: set[str]) -> Fields:
    return {name: value for name, value in fields.items() if name not in names}
