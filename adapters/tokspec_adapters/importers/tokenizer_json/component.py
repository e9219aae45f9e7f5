"""One object of a tokenizer.json, read so that no setting can be overlooked."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tokspec_adapters.importers.imported import UNICODE_VERSION
from tokspec_reference.errors import UnsupportedError, VocabularyError, suggestion
from tokspec_reference.spec import Fields


@dataclass(frozen=True)
class Release:
    """A release of tokenizers, and the Unicode version of each library that it was built with."""

    version: str
    forms: str
    punctuation: str
    rust: str
    """For numbers and lowercasing, which come from Rust's own library."""


RELEASES = {
    "1.0": Release("0.23.3", forms="9.0", punctuation="8.0", rust="17.0"),
    "2.0": Release("1.0.1", forms="17.0", punctuation="16.0", rust="18.0"),
}
"""The authority for each version of the file."""

# Early files have no `type`: a component is then known by a key that only it has.
_UNTYPED = {
    "normalizer": {
        "clean_text": "BertNormalizer",
        "strip_left": "Strip",
        "normalizers": "Sequence",
        "precompiled_charsmap": "Precompiled",
        "pattern": "Replace",
        "prepend": "Prepend",
    },
    "model": {
        "merges": "BPE",
        "max_input_chars_per_word": "WordPiece",
        "unk_id": "Unigram",
        "unk_token": "WordLevel",
    },
    "post_processor": {"single": "TemplateProcessing", "cls": "BertProcessing"},
    "decoder": {"suffix": "BPEDecoder", "prefix": "WordPiece", "pad_token": "CTC", "start": "Strip"},
}
_REQUIRED: Any = object()


class Component:
    def __init__(self, settings: Any, place: str, release: Release) -> None:
        if not isinstance(settings, dict):
            raise VocabularyError(f"{place} must be an object")
        self._unread, self.place, self.release = dict(settings), place, release
        guesses = (kind for key, kind in _UNTYPED.get(place.split(".")[0], {}).items() if key in settings)
        self.kind: str = self.take("type", str, next(guesses, ""))

    def take(self, key: str, kind: Any, default: Any = _REQUIRED) -> Any:
        """A setting's value. Null counts as absent."""
        value = self._unread.pop(key, None)
        if value is None and default is _REQUIRED:
            raise VocabularyError(f"{self._at(key)} is missing")
        if value is not None and not isinstance(value, kind):
            raise VocabularyError(f"{self._at(key)} cannot be {str(value)[:40]}")
        return default if value is None else value

    def character(self, key: str) -> str:
        if len(value := self.take(key, str)) != 1:
            raise VocabularyError(f"{self._at(key)} must be one character")
        return str(value)

    def choice(self, key: str, choices: Mapping[str, Any], default: Any = _REQUIRED) -> Any:
        if (value := self.take(key, str, default)) not in choices:
            raise self.refusal(f"{key} {value}", suggestion(value, choices))
        return choices[value]

    def ignore(self, *keys: str) -> None:
        """For settings that change neither ids nor decoded text, such as those for offsets and pairs."""
        for key in keys:
            self._unread.pop(key, None)

    def inner(self, key: str) -> "Component | None":
        settings = self.take(key, dict, None)
        return None if settings is None else Component(settings, self._at(key), self.release)

    def members(self, key: str) -> Iterator["Component"]:
        for index, settings in enumerate(self.take(key, list, [])):
            yield Component(settings, self._at(f"{key}.{index}"), self.release)

    def convert(self, converters: Mapping[str, Callable[["Component"], Any]]) -> Any:
        if self.kind not in converters:
            raise self.refusal(f"the type {self.kind or '(none)'}", suggestion(self.kind, converters))
        result = converters[self.kind](self)
        self.finish()
        return result

    def finish(self) -> None:
        if self._unread:
            hint = "tokspec does not know what it does. If it changes no id, remove it from a copy."
            raise self.refusal(f"the setting {', '.join(self._unread)}", hint)

    def refusal(self, what: str, reason: str) -> UnsupportedError:
        return UnsupportedError(": ".join(filter(None, [self.place, f"{what} cannot be imported. {reason}"])))

    def _at(self, key: str) -> str:
        return f"{self.place}.{key}" if self.place else key


Converters = Mapping[str, Callable[[Component], list[Fields]]]


def steps_of(component: Component | None, converters: Converters, members_key: str) -> list[Fields]:
    """The steps of a component, or of each member of a Sequence."""

    def sequence(outer: Component) -> list[Fields]:
        return [s for member in outer.members(members_key) for s in steps_of(member, converters, members_key)]

    return list(component.convert({**converters, "Sequence": sequence})) if component else []


def at_version(version: str) -> Fields:
    return {} if version == UNICODE_VERSION else {"unicode": {"version": version}}


def literal_or_pattern(component: Component) -> tuple[str, str | None]:
    """A `pattern` setting: its text, and its dialect unless it is a literal."""
    holder = component.inner("pattern")
    if holder is None:
        raise VocabularyError(f"{component.place}.pattern is missing")
    literal = holder.take("String", str, None)
    written = holder.take("Regex", str | dict) if literal is None else None
    holder.finish()
    if not isinstance(written, dict):
        return (literal, None) if written is None else (written, "oniguruma")
    holder = Component(written, holder.place, holder.release)
    dialect = holder.choice("syntax", {"oniguruma": "oniguruma", "fancy_regex": "fancy-regex"})
    pattern = holder.take("pattern", str)
    holder.finish()
    return pattern, dialect


def in_dialect(dialect: str | None) -> Fields:
    return {} if dialect in (None, "oniguruma") else {"dialect": dialect}
