"""Checks a document against one of the JSON Schemas, and words the failure for a person."""

import json
from functools import cache, reduce
from operator import getitem
from typing import TYPE_CHECKING, Any

from tokspec_reference.documents import Document, FieldPath, shown
from tokspec_reference.errors import suggestion
from tokspec_spec import SCHEMAS

if TYPE_CHECKING:
    from jsonschema import ValidationError

MAX_ERRORS = 20

_BOUNDS = {"min": "least", "max": "most"}
_SHAPES = {
    "sha256": "the file's SHA-256, as 64 hexadecimal digits",
    "from": "a URL, or hf:ORG/NAME/FILE with an optional @REVISION",
    "unknown": "an id, drop or error",
}
_MISSING_HINTS = {
    "tokspec": "Start the file with `tokspec: 1`.",
    "unicode": 'Say which tables to use, as in `unicode: {version: "16.0"}`.',
    "sha256": "Add the hash that `sha256sum FILE` prints.",
}
_TYPE_NAMES = {
    "object": "a mapping",
    "array": "a list",
    "string": "text in quotes",
    "integer": "a whole number",
    "number": "a number",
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
    if errors := _first_errors(validator, document):
        # Restoring a spelling can mend errors that were found before it.
        errors = _first_errors(validator, document)
    if errors:
        raise document.error(*_explain(min(errors, key=_rank), schema(schema_name)))


def _first_errors(validator: Any, document: Document) -> list["ValidationError"]:
    """Stops early, so that a long document full of errors is refused quickly."""
    errors, lasting = [], 0
    for error in validator.iter_errors(document.data):
        errors.append(error)
        lasting += not _restore_spelling(document, error)
        if lasting == MAX_ERRORS or error.validator == "maxItems":
            break
    return errors


def _rank(error: Any) -> int:
    """Causes come before their effects: a misspelt key also leaves a required one missing."""
    order = ["oneOf"] * isinstance(error.instance, dict) + ["additionalProperties", "type", "enum", "const"]
    return order.index(error.validator) - len(order) if error.validator in order else 0


def _restore_spelling(document: Document, error: "ValidationError") -> bool:
    path = tuple(error.absolute_path)
    if error.validator != "type" or error.validator_value != "string" or not path:
        return False
    if not (spelling := document.spellings.get(path)):
        return False
    reduce(getitem, path[:-1], document.data)[path[-1]] = spelling
    return True


def _explain(error: Any, root: dict[str, Any]) -> tuple[FieldPath, str]:
    path, rule, value = tuple(error.absolute_path), error.validator_value, error.instance
    match error.validator:
        case "additionalProperties":
            known = error.schema["properties"]
            key = next(key for key in value if key not in known)
            return (*path, key), f"unknown key. {_where_it_belongs(key, known, root)}"
        case "required":
            key = next(key for key in rule if key not in value)
            return path, f"the key {key} is missing. {_MISSING_HINTS.get(key, 'Add it.')}"
        case "enum":
            return path, f"{_brief(value)} is not allowed. {suggestion(value, rule)}"
        case "const":
            return path, f"must be {json.dumps(rule)}, not {_brief(value)}"
        case "type" if value is None and not path:
            return path, f"the file is empty. Start it with `{root['required'][0]}:`."
        case "type":
            return path, _wrong_type(value, [rule] if isinstance(rule, str) else rule, error.schema)
        case "oneOf":
            return path, _wrong_step(value, [option["required"][0] for option in rule])
        case "minimum" | "maximum":
            return path, f"must be at {_BOUNDS[error.validator[:3]]} {rule:,}, not {value}"
        case "minItems" | "maxItems" | "minLength" | "maxLength" | "minProperties":
            what = "a key " if "propertyNames" in error.schema_path else ""
            unit = "character" if isinstance(value, str) else "item"
            bound = f"at {_BOUNDS[error.validator[:3]]} {rule:,} {unit}{'s' * (rule != 1)}"
            return path, f"{what}must have {bound}, not {len(value):,}"
        case "pattern" if shapes := [_SHAPES[key] for key in path if key in _SHAPES]:
            return path, f"must be {shapes[-1]}, not {_brief(value)}"
    return path, f"{_brief(value)} is not allowed. {error.schema.get('description', error.message[-200:])}"


def _where_it_belongs(key: str, known: dict[str, Any], root: dict[str, Any]) -> str:
    def inner_keys(field: dict[str, Any]) -> Any:
        return (
            root.get("$defs", {}).get(field.get("$ref", "").rpartition("/")[2], field).get("properties", ())
        )

    if homes := [name for name, field in known.items() if key in inner_keys(field)]:
        return f"It belongs under {' or '.join(homes)}."
    return "Indent with plain spaces." if str(key)[:1].isspace() else suggestion(key, known)


def _wrong_type(value: object, types: list[str], field: dict[str, Any]) -> str:
    wanted = " or ".join(_TYPE_NAMES[name] for name in types)
    if value is None:
        return f"has no value. Give {wanted}, or remove it."
    hint = ""
    if types == ["array"]:
        hint = ". Start each item with a dash, or put them in [brackets]."
    elif types == ["object"] and (keys := field.get("required") or field.get("properties")):
        hint = f". Write it as {{{next(iter(keys))}: ...}}."
    elif types == ["object"] and "oneOf" in field:
        hint = f". A step starts with its kind, as in `- {field['oneOf'][0]['required'][0]}: ...`."
    return f"must be {wanted}, not {_brief(value)}{hint}"


def _wrong_step(step: dict[str, Any], kinds: list[str]) -> str:
    if len(present := [kind for kind in kinds if kind in step]) > 1:
        return f"one step has both {present[0]} and {present[1]}. Start each with a dash."
    hints = [suggestion(key, kinds) for key in [*step][:10] or [""]]
    return f"not a kind of step that can stand here. {min(hints, key=len)}"


def _brief(value: object) -> str:
    return shown(json.dumps(value, ensure_ascii=False, default=repr))
