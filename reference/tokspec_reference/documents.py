"""YAML documents that remember the line of each field, so that errors can point at it."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from tokspec_reference.errors import SpecError

FieldPath = tuple[str | int, ...]

MAX_BYTES = 8_000_000
MAX_DEPTH = 32
MAX_VALUES = 500_000

# YAML 1.1 also reads 16.0, 007, 1_000 and `no` as numbers or booleans, which would alter texts.
_WORDS = {"true": True, "True": True, "false": False, "False": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")

# By what the parser says; the first that fits.
_SYNTAX_HINTS = {
    "Unicode character": r"A surrogate is not text. Write a character above U+FFFF as \U0001F600.",
    "escape|hexdecimal": "A backslash starts an escape in double quotes. Write patterns in 'single quotes'.",
    "end of stream|document indicator": "A quote opens here and is never closed.",
    "tab|cannot start": "Indent with spaces, not tabs, and quote a value that starts with @, % or `.",
    "mapping values|expected ':'": "Here or just above, a key lacks its colon and plain space, is wrongly "
    "indented, or has a value with a colon that needs quotes.",
    "nesting": f"The most is {MAX_DEPTH} levels.",
    "',' or": "Close the bracket that opens here, and quote any value in it that holds punctuation.",
    "": "Check the indentation. Put a value with punctuation in 'single quotes', and write a ' in it twice.",
}


@dataclass
class Document:
    data: Any
    name: str
    places: dict[FieldPath, str] = field(default_factory=dict)
    """Where each field was written, as FILE:LINE."""
    spellings: dict[FieldPath, str] = field(default_factory=dict)
    """How each unquoted scalar was written, for fields that turn out to want text."""

    def place(self, path: FieldPath) -> str:
        known = (path[:length] for length in range(len(path), -1, -1))
        return next((self.places[prefix] for prefix in known if prefix in self.places), "")

    def error(self, path: FieldPath, message: str) -> SpecError:
        place = self.place(path) or self.name
        return SpecError(": ".join(filter(None, [place, ".".join(map(shown, path)), message])))


def shown(name: object) -> str:
    """A name from a document, short and with nothing invisible in it."""
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(name)[:71])
    return text if len(text) <= 70 else text[:69] + "…"


def read_document(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SpecError(f"{path}: {error.strerror}") from None
    if len(content) > MAX_BYTES:
        raise SpecError(f"{path}: a YAML file may hold at most {MAX_BYTES:,} bytes")
    return parse_document(content, str(path))


def parse_document(content: str | bytes, name: str) -> Document:
    try:
        return _Builder(content, name).build()
    except yaml.MarkedYAMLError as error:
        # What is never closed is noticed far from where it opens.
        is_open = re.search("quoted scalar|flow (seq|map)", str(error.context))
        mark = error.context_mark if is_open else error.problem_mark
        hint = next(hint for sign, hint in _SYNTAX_HINTS.items() if re.search(sign, str(error.problem)))
        line = mark.line + 1 if mark else 1
        raise SpecError(f"{name}:{line}: not valid YAML: {error.problem}. {hint}") from None
    except yaml.reader.ReaderError as error:
        line = (content.encode() if isinstance(content, str) else content)[: error.position].count(b"\n") + 1
        fix = r'Save the file as UTF-8, and write a control character in double quotes, as "\u0001".'
        raise SpecError(f"{name}:{line}: not YAML text: {error.reason}. {fix}") from None
    except UnicodeError:
        raise SpecError(f"{name}: not UTF-8 text") from None


class _Builder:
    """Builds values from parser events, which is where duplicate keys and alias bombs can be seen."""

    def __init__(self, content: str | bytes, name: str) -> None:
        self._events = yaml.parse(content, Loader=yaml.CSafeLoader)
        self._document = Document(None, name)
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._values = 0

    def build(self) -> Document:
        roots = (event for event in self._events if isinstance(event, yaml.NodeEvent))
        for number, event in enumerate(roots):
            if number and getattr(event, "value", None) != "":
                raise self._error(event, (), "a second YAML document starts here. Keep one to a file.")
            if not number:
                self._document.data = self._value(event, ())
        return self._document

    def _value(self, event: Any, path: FieldPath) -> Any:
        self._document.places.setdefault(path, self._place(event))
        if len(path) > MAX_DEPTH:
            raise self._error(event, path[:1], f"nested more than {MAX_DEPTH} levels deep")
        before = self._values
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                problem = f"YAML reads *{event.anchor} as an alias, but no anchor of that name is complete"
                raise self._error(event, path, f"{problem}. If it is text, put it in quotes.")
            value, size = self._anchors[event.anchor]
            self._count(event, size)
            return copied(value)
        self._count(event, 1)
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise self._error(
                event, path, f"YAML reads {shown(event.tag)} as a tag. Put the value in quotes."
            )
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event, path)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := next(self._events), yaml.SequenceEndEvent):
                value.append(self._value(item, (*path, len(value))))
        else:
            value = self._mapping(path)
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - before
        return value

    def _scalar(self, event: Any, path: FieldPath) -> Any:
        if event.style or event.tag:
            return event.value
        self._document.spellings[path] = event.value
        return int(event.value) if _INTEGER.fullmatch(event.value) else _WORDS.get(event.value, event.value)

    def _mapping(self, path: FieldPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        while not isinstance(key := next(self._events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise self._error(key, path, "a key must be text. Put it in quotes.")
            inner = (*path, key.value)
            if key.value in mapping:
                first = self._document.places[inner].rpartition(":")[2]
                raise self._error(key, inner, f"duplicate key, first given on line {first}. Remove one.")
            self._document.places[inner] = self._place(key)
            mapping[key.value] = self._value(next(self._events), inner)
        return mapping

    def _count(self, event: Any, values: int) -> None:
        self._values += values
        if self._values > MAX_VALUES:
            raise self._error(event, (), f"more than {MAX_VALUES:,} values, counting what aliases repeat")

    def _place(self, event: Any) -> str:
        return f"{self._document.name}:{event.start_mark.line + 1}"

    def _error(self, event: Any, path: FieldPath, message: str) -> SpecError:
        return Document(None, self._place(event)).error(path, message)


def copied(value: Any) -> Any:
    """A deep copy of plain data in which nothing is shared."""
    if isinstance(value, dict):
        return {key: copied(inner) for key, inner in value.items()}
    return [copied(inner) for inner in value] if isinstance(value, list) else value
