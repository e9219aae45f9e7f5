"""The normalization forms of UAX #15 at a chosen Unicode version."""

import re
from collections.abc import Callable
from functools import cache, cached_property, lru_cache

from .charset import CharSet
from .tables import property_set, table_mapping, table_values, versions_through

FORMS = ("NFC", "NFD", "NFKC", "NFKD")

# A Hangul syllable is a leading consonant, a vowel and perhaps a trailing consonant.
_LEADS = "".join(map(chr, range(0x1100, 0x1113)))
_VOWELS = "".join(map(chr, range(0x1161, 0x1176)))
_TRAILS = "".join(map(chr, range(0x11A8, 0x11C3)))
_SYLLABLES = CharSet([(0xAC00, 0xD7A3)])
_ASTRAL = CharSet([(0x10000, 0x10FFFF)])

_CACHED_STRETCHES = 16_384
_LONGEST_CACHED_STRETCH = 32


@cache
def normalizer(form: str, version: str) -> Callable[[str], str]:
    """A function that puts text in a normalization form. Characters newer than `version` pass through.

    >>> normalizer("NFKC", "9.0")("\\ufb01 e\\u0301") == "fi \\xe9"
    True
    """
    if form not in FORMS:
        raise ValueError(f"no normalization form {form!r}; the forms are {', '.join(FORMS)}")
    versions_through(version)
    return _Normalizer(version, compatibility="K" in form, composed=form.endswith("C")).normalize


def decompositions(version: str, compatibility: bool) -> dict[int, str]:
    """The full decomposition of each character that has one, except the Hangul syllables."""
    steps = table_mapping("canonical_decomposition", version)
    if compatibility:
        steps |= table_mapping("compatibility_decomposition", version)

    def expand(text: str) -> str:
        while (longer := text.translate(steps)) != text:
            text = longer
        return text

    return {code_point: expand(text) for code_point, text in steps.items()}


def combining_classes(version: str) -> dict[int, int]:
    """The canonical combining classes that are not zero."""
    return {code_point: int(value) for code_point, value in table_values("combining_class", version).items()}


def compositions(version: str) -> dict[str, str]:
    """Pair of characters -> its primary composite, except the Hangul syllables."""
    excluded = property_set("Full_Composition_Exclusion", version)
    steps = table_mapping("canonical_decomposition", version)
    return {pair: chr(code_point) for code_point, pair in steps.items() if code_point not in excluded}


class _Normalizer:
    """Finds the stretches of a text that may change, and normalizes each. Tables load on first need."""

    def __init__(self, version: str, compatibility: bool, composed: bool) -> None:
        self._version = version
        self._compatibility = compatibility
        self._composed = composed
        self._normalize_short_stretch = lru_cache(_CACHED_STRETCHES)(self._normalize_stretch)

    def normalize(self, text: str) -> str:
        if text.isascii():
            return text
        parts = self._stretches.split(text)  # Stable text and stretches, in turn.
        for index in range(1, len(parts), 2):
            stretch = parts[index]
            if self._composed:  # The stretch may compose with the character before it.
                before = parts[index - 1]
                parts[index - 1], stretch = before[:-1], before[-1:] + stretch
            if len(stretch) <= _LONGEST_CACHED_STRETCH:
                parts[index] = self._normalize_short_stretch(stretch)
            else:
                parts[index] = self._normalize_stretch(stretch)
        return "".join(parts)

    def _normalize_stretch(self, stretch: str) -> str:
        chars = self._reorder(stretch.translate(self._decompositions_with_hangul))
        return "".join(self._compose(chars) if self._composed else chars)

    def _reorder(self, text: str) -> list[str]:
        """Sort each run of combining marks by class, keeping equal ones in order."""
        classes = self._classes
        chars: list[str] = []
        marks: list[str] = []
        for char in text:
            if char in classes:
                marks.append(char)
                continue
            if marks:
                chars += sorted(marks, key=classes.__getitem__)
                marks.clear()
            chars.append(char)
        return chars + sorted(marks, key=classes.__getitem__)

    def _compose(self, chars: list[str]) -> list[str]:
        """Join each character to the last starter, unless one between them has as high a class."""
        classes, composites = self._classes, self._compositions_with_hangul
        result: list[str] = []
        starter = 0
        blocking_class = 255  # Above every class: the first character has nothing to join.
        for char in chars:
            char_class = classes.get(char, 0)
            if blocking_class < char_class and (composite := composites.get(result[starter] + char)):
                result[starter] = composite
                continue
            if char_class:
                blocking_class = char_class
            else:
                starter, blocking_class = len(result), -1
            result.append(char)
        return result

    @cached_property
    def _stretches(self) -> re.Pattern[str]:
        """Runs of characters that may change, move, or compose with what precedes them."""
        if self._composed:
            unstable = self._changed_by_round_trip() | self._composing_backwards()
        else:
            unstable = CharSet.of(map(chr, self._decompositions)) | _SYLLABLES
        # Too long a stretch is harmless, and `re` tests one astral range much faster than many.
        one = (unstable | CharSet.of(self._classes) | _ASTRAL).as_class()
        # Not `+`: `re` skips ahead quickly only when a pattern starts with a bare class.
        return re.compile(f"({one}{one}*)")

    def _changed_by_round_trip(self) -> CharSet:
        """The characters that decomposing and composing does not give back (quick check No)."""
        changed = property_set("Full_Composition_Exclusion", self._version)
        if not self._compatibility:
            return changed
        canonical = decompositions(self._version, compatibility=False)
        return changed | CharSet.of(
            chr(code_point)
            for code_point, text in self._decompositions.items()
            if text != canonical.get(code_point)
        )

    def _composing_backwards(self) -> CharSet:
        """The characters that may compose with an earlier one (quick check Maybe)."""
        seconds = {pair[1] for pair in self._compositions}.union(_VOWELS, _TRAILS)
        # From 16.0 some composites begin with such a character.
        seconds |= {
            chr(code_point) for code_point, text in self._decompositions.items() if text[0] in seconds
        }
        return CharSet.of(seconds)

    @cached_property
    def _classes(self) -> dict[str, int]:
        return {chr(code_point): value for code_point, value in combining_classes(self._version).items()}

    @cached_property
    def _decompositions(self) -> dict[int, str]:
        return decompositions(self._version, self._compatibility)

    @cached_property
    def _compositions(self) -> dict[str, str]:
        return compositions(self._version)

    @cached_property
    def _decompositions_with_hangul(self) -> dict[int, str]:
        return self._decompositions | _hangul_decompositions()

    @cached_property
    def _compositions_with_hangul(self) -> dict[str, str]:
        return self._compositions | _hangul_compositions()


@cache
def _hangul_decompositions() -> dict[int, str]:
    spellings = [lead + vowel + trail for lead in _LEADS for vowel in _VOWELS for trail in ("", *_TRAILS)]
    return dict(zip(_SYLLABLES, spellings, strict=True))


@cache
def _hangul_compositions() -> dict[str, str]:
    composites: dict[str, str] = {}
    for code_point, spelling in _hangul_decompositions().items():
        pair = spelling if len(spelling) == 2 else composites[spelling[:2]] + spelling[2]
        composites[pair] = chr(code_point)
    return composites
