"""The `character_map` step: SentencePiece's normalizer, with its handling of spaces."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tokspec_reference.caching import TextCache
from tokspec_reference.errors import VocabularyError, suggestion
from tokspec_reference.literals import longest_literal
from tokspec_reference.unicode.charset import CharSet
from tokspec_reference.unicode.segmentation import graphemes
from tokspec_reference.vocabulary.compiled_map import MAX_KEY_BYTES, compiled_map
from tokspec_reference.vocabulary.tables import Vocabulary

# Runs of spaces inside one replacement are not collapsed, so they travel as this surrogate.
_KEPT_SPACE = "\ud800"
_INNER_SPACES = re.compile("(?<=[^ ] ) +")
_EXTRA_SPACES = re.compile(f"(?<=[ {_KEPT_SPACE}]) +")


@lru_cache(maxsize=8)
def _touchable(blob: bytes) -> tuple[CharSet, CharSet]:
    keys, later = compiled_map(blob).characters()
    return CharSet.of(keys), CharSet.of(later)


def _wide_class(members: CharSet) -> str:
    """Taking all the upper planes keeps the class fast; what is caught needlessly comes back unchanged."""
    return (members | CharSet([(0x10000, 0x10FFFF)])).as_class()


class CharacterMap:
    def __init__(self, step: Mapping[str, Any], version: str, vocabulary: Vocabulary) -> None:
        name, maps = step["character_map"], vocabulary.character_maps
        if name != "none" and name not in maps:
            hint = suggestion(name, [*maps, "none"])
            raise VocabularyError(f"the vocabulary file has no character map {name}. {hint}")
        self._step, self._version = step, version
        self._map = compiled_map(maps[name]) if maps.get(name) else None
        keys, later = _touchable(maps[name]) if self._map else (CharSet(), CharSet())
        self._by_grapheme = step["lookup"] == "by-grapheme"
        protected = vocabulary.of_kind("user-defined") if step["protect_user_tokens"] else []
        self._protected = re.compile(longest_literal(protected))
        if self._by_grapheme:
            # A grapheme cluster never spans two ASCII characters, CR LF apart.
            wide = _wide_class(CharSet([(0x80, 0xFFFF)]) | CharSet.of("\r"))
            joining, joined = wide, f".?{wide}(?:.?{wide})*.?"
        else:
            # No key or protected token crosses the edge of a stretch, so each is mapped alone.
            later |= CharSet.of(character for token in protected for character in token[1:])
            joining = _wide_class(later)
            joined = f".{joining}+"
        self._joining, self._singles = re.compile(joining), re.compile(_wide_class(keys))
        self._stretches = re.compile(f"(?s){joined}|{self._singles.pattern}")
        self._touched = re.compile(_wide_class(keys | later))
        self._mapped = TextCache(self._map_graphemes if self._by_grapheme else self._map_prefixes)

    def __call__(self, text: str) -> str:
        if not text:
            return text
        step, mapped = self._step, self.mapped(text)
        space, dummy = str(step["space_as"]), str(step["dummy_space"])
        if step["collapse_spaces"]:
            if dummy == "suffix" and not mapped.strip(" ") and all(self.mapped(c) == " " for c in text):
                return ""
            mapped = (
                _EXTRA_SPACES.sub("", mapped) if "  " in mapped or _KEPT_SPACE in mapped else mapped
            ).lstrip(" ")
        mapped = (" " * (dummy == "prefix") + mapped).replace(_KEPT_SPACE, " ").replace(" ", space)
        if step["collapse_spaces"]:
            mapped = mapped.rstrip(space)
        return mapped + space * (dummy == "suffix")

    def mapped(self, text: str) -> str:
        """The text with the map applied, before spaces are handled."""
        if not self._touched.search(text):
            return text
        stretches = self._stretches if self._joining.search(text) else self._singles
        return stretches.sub(lambda found: self._mapped[found[0]], text)

    def _map_prefixes(self, stretch: str) -> str:
        parts, position = [], 0
        while position < len(stretch):
            if token := self._protected.match(stretch, position):
                length, replacement = len(token[0]), token[0]
            else:
                found = self._map.prefixes(stretch[position : position + MAX_KEY_BYTES]) if self._map else []
                length, replacement = found[-1] if found else (1, stretch[position])
            parts.append(_INNER_SPACES.sub(lambda run: _KEPT_SPACE * len(run[0]), replacement))
            position += max(length, 1)
        return "".join(parts)

    def _map_graphemes(self, stretch: str) -> str:
        if not self._map or not self._touched.search(stretch):
            return stretch
        clusters = graphemes(stretch, self._version)
        if len(clusters) > 1:
            return "".join(map(self._mapped.__getitem__, clusters))
        # The shortest key that starts a short cluster replaces all of it, marks and all.
        if len(stretch.encode()) < 6 and (found := self._map.prefixes(stretch)):
            return found[0][1]
        return stretch if len(stretch) == 1 else "".join(map(self._mapped.__getitem__, stretch))
