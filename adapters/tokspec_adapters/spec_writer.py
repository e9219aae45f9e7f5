"""Writes a spec's fields as short YAML that reads back equal."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import regex
import yaml

from tokspec_reference.validation import schema

WIDTH = 110

_MAX_SIMPLE_KEY = 1000  # Beyond 1,024 characters, YAML wants a key marked with `?`.
_PATTERN_FIELDS = ("pattern", "replace", "pad", "characters")
_PLAIN = re.compile(r"\w[\w./-]*(?: [\w./-]+)*", re.ASCII)
_INVISIBLE = regex.compile(r"[\p{C}\p{M}\p{Z}\p{Default_Ignorable_Code_Point}\ufffd--[ ]]", regex.V1)
_SHORT_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}


def spec_yaml(fields: Mapping[str, Any]) -> str:
    """The top-level fields come in the schema's order, with long tables of tokens last."""
    last = ("special_tokens", "added_tokens")
    order = [*(key for key in schema("spec")["properties"] if key not in last), *last]
    ordered = {key: fields[key] for key in order if key in fields} | dict(fields)
    return "".join(f"{line}\n" for line in _block(ordered, WIDTH))


def _block(value: Any, width: int) -> Iterator[str]:
    if not isinstance(value, Mapping):
        for item in value:
            stacks = _is_long(item, width - 2) or (isinstance(item, Mapping) and len(item) == 1)
            first, *rest = _block(item, width - 2) if stacks else [_flow(item)]
            yield from (f"- {first}", *(f"  {line}" for line in rest))
        return
    for key, inner in value.items():
        label = _flow(str(key))
        if len(label.encode()) > _MAX_SIMPLE_KEY:
            yield f"? {label}"
            label = ""
        if _holds_steps(inner) or _is_long(inner, width - len(label) - 2):
            yield from (f"{label}:", *(f"  {line}" for line in _block(inner, width - 2)))
        else:
            yield f"{label}: {_flow(inner, key)}"


def _holds_steps(value: Any) -> bool:
    if isinstance(value, Mapping):
        return any(map(_holds_steps, value.values()))
    return isinstance(value, list) and any(isinstance(item, Mapping) for item in value)


def _is_long(value: Any, width: int) -> bool:
    return isinstance(value, Mapping | list | tuple) and bool(value) and len(_flow(value)) > width


def _flow(value: Any, key: str = "") -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_flow(str(k))}: {_flow(inner, k)}" for k, inner in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if not isinstance(value, str):
        return "null" if value is None else str(value).lower()
    if (key in _PATTERN_FIELDS or "\\" in value) and not _INVISIBLE.search(value):
        return "'" + value.replace("'", "''") + "'"
    if _PLAIN.fullmatch(value) and _reads_as_text(value):
        return value
    return '"' + _INVISIBLE.sub(_escape, re.sub(r'["\\]', r"\\\g<0>", value)) + '"'


def _reads_as_text(plain: str) -> bool:
    tag = yaml.resolver.Resolver().resolve(yaml.ScalarNode, plain, (True, False))
    return bool(tag.endswith(":str"))


def _escape(found: "regex.Match[str]") -> str:
    number = ord(found[0])
    return _SHORT_ESCAPES.get(found[0]) or (f"\\u{number:04X}" if number <= 0xFFFF else f"\\U{number:08X}")
