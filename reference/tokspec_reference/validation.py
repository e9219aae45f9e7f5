"""Checks a document against one of the JSON Schemas, and words the failure for a person."""

import json
from functools import cache, reduce
from operator import getitem
from typing import TYPE_CHECKING, Any

from tokspec_reference.documents import Document, FieldPath
from tokspec_reference.errors import suggestion
from tokspec_spec import SCHEMAS

if TYPE_CHECKING:
    from jsonschema import ValidationError

_TYPE_NAMES = {
    "object": "a mapping",
    "array": "a list",
    "string": "text in quotes",
    "integer": "a whole number",
    "boolean": "true or false",
    "null": "null",
}


@cache
def schema(name: str) -> dict[str, Any]:
    return dict(json.loads((SCHEMAS / f"{name}.schema.json").read_bytes()))


def validate(document: Document, schema_name: str) -> None:
    """Raises for the most telling error. An unquoted `1000` where text is wanted becomes that text."""
    # Slow to import, and catalogue specs never need them.
    from jsonschema import Draft202012Validator
    from referencing import Registry, Resource

    names = [path.name.removesuffix(".schema.json") for path in SCHEMAS.glob("*.schema.json")]
    siblings = [(f"{name}.schema.json", Resource.from_contents(schema(name))) for name in names]
    validator = Draft202012Validator(schema(schema_name), registry=Registry().with_resources(siblings))
    errors = list(validator.iter_errors(document.data))
    if [error for error in errors if _restore_spelling(document, error)]:
        errors = list(validator.iter_errors(document.data))
    if errors:
        # A misspelt key also leaves a required one missing; the misspelling is the cause.
        order = ["type", "additionalProperties", "enum", "const"]
        worst = min(errors, key=lambda e: order.index(e.validator) if e.validator in order else len(order))
        raise document.error(*_explain(worst))


def _restore_spelling(document: Document, error: "ValidationError") -> bool:
    path = tuple(error.absolute_path)
    if error.validator != "type" or error.validator_value != "string" or not path:
        return False
    if not (spelling := document.spellings.get(path)):
        return False
    reduce(getitem, path[:-1], document.data)[path[-1]] = spelling
    return True


def _explain(error: Any) -> tuple[FieldPath, str]:
    path, rule, value = tuple(error.absolute_path), error.validator_value, error.instance
    match error.validator:
        case "additionalProperties":
            known = error.schema["properties"]
            key = next(key for key in value if key not in known)
            return (*path, key), f"unknown key. {suggestion(key, known)}"
        case "required":
            key = next(key for key in rule if key not in value)
            return path, f"the key {key} is missing. Add it."
        case "enum":
            return path, f"{_brief(value)} is not allowed. {suggestion(value, rule)}"
        case "const":
            return path, f"must be {json.dumps(rule)}, not {_brief(value)}"
        case "type":
            wanted = " or ".join(_TYPE_NAMES[name] for name in ([rule] if isinstance(rule, str) else rule))
            return path, f"must be {wanted}, not {_brief(value)}"
        case "oneOf":
            kinds = [option["required"][0] for option in rule]
            if len(present := [kind for kind in kinds if kind in value]) > 1:
                return path, f"one step has both {present[0]} and {present[1]}. Start each with a dash."
            return path, f"not a known kind of step. {suggestion(next(iter(value), ''), kinds)}"
    return path, f"{_brief(value)} is not allowed. {error.schema.get('description', error.message[-200:])}"


def _brief(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 70 else text[:69] + "…"
