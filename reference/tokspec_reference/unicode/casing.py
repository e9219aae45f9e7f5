"""Case mapping and case folding at a chosen Unicode version."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from .charset import CharSet
from .tables import property_set, table_mapping, versions_through

_CAPITAL_SIGMA = "\u03a3"
_FINAL_SIGMA = "\u03c2"


def fold_closure(chars: CharSet, version: str) -> CharSet:
    """All characters whose simple case folding (statuses C and S) is that of a member."""
    groups = _fold_groups(version)
    members = chars if len(chars) < len(groups) else (point for point in groups if point in chars)
    return chars | CharSet((other, other) for member in members for other in groups.get(member, ()))


def multi_character_folds(version: str) -> dict[str, str]:
    """The characters whose full case folding is longer than one character (status F), such as ß to ss."""
    return {chr(point): folded for point, folded in table_mapping("full_case_folding", version).items()}


def lowercase_map(version: str) -> dict[int, str]:
    """The full lowercase mappings that depend on neither context nor language."""
    return table_mapping("lowercase", version)


def uppercase_map(version: str) -> dict[int, str]:
    """The full uppercase mappings that depend on neither context nor language."""
    return table_mapping("uppercase", version)


@cache
def lowercaser(version: str, final_sigma: bool) -> Callable[[str], str]:
    """A function that lowercases text by the full mappings, so that U+0130 gives two characters.

    Without `final_sigma` each character is mapped alone, as by Rust's `char::to_lowercase`. With it,
    a capital sigma that ends a word becomes U+03C2, as in Python's `str.lower`.
    """
    versions_through(version)
    mapping = cache(lambda: lowercase_map(version))

    def lowercase(text: str) -> str:
        if text.isascii():
            return text.lower()  # The same in every version.
        if final_sigma and _CAPITAL_SIGMA in text:
            text = _replace_final_sigmas(text, version)
        return text.translate(mapping())

    return lowercase


def _replace_final_sigmas(text: str, version: str) -> str:
    cased = property_set("Cased", version)
    ignorable = property_set("Case_Ignorable", version)

    def reaches_cased(positions: Iterable[int]) -> bool:
        # A character that is both cased and ignorable is skipped, as Python, Rust and ICU skip it.
        for position in positions:
            if (code_point := ord(text[position])) not in ignorable:
                return code_point in cased
        return False

    def replace(sigma: re.Match[str]) -> str:
        before, after = reversed(range(sigma.start())), range(sigma.end(), len(text))
        return _FINAL_SIGMA if reaches_cased(before) and not reaches_cased(after) else _CAPITAL_SIGMA

    return re.sub(_CAPITAL_SIGMA, replace, text)


@cache
def _fold_groups(version: str) -> dict[int, list[int]]:
    """Code point -> all the code points that fold as it does, where there are several."""
    groups: dict[int, list[int]] = {}
    for code_point, folded in table_mapping("simple_case_folding", version).items():
        groups[code_point] = groups.setdefault(ord(folded), [ord(folded)])
        groups[code_point].append(code_point)
    return groups
