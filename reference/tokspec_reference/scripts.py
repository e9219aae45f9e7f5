"""The `scripts` rule of a `segment` step: a piece for each run of one script.

Hiragana, Katakana and the long-vowel mark count as Han. A space, or a character with no script, stays with
the run before it, and is dropped if there is none.
"""

from bisect import bisect_right
from functools import cache

from tokspec_reference.unicode.tables import script_sets

_ALIASES = {"Hiragana": "Han", "Katakana": "Han", "Unknown": None}
_EXCEPTIONS = {" ": None, "\u30fc": "Han"}


def script_runs(text: str, version: str) -> list[str]:
    firsts, names = _ranges(version)
    starts, current = [], None
    for position, character in enumerate(text):
        script = _EXCEPTIONS.get(character, names[bisect_right(firsts, ord(character)) - 1])
        if script not in (None, current):
            starts.append(position)
            current = script
    return [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=False)]


@cache
def _ranges(version: str) -> tuple[list[int], list[str | None]]:
    table = sorted((low, name) for name, members in script_sets(version).items() for low, _ in members.ranges)
    return [low for low, _ in table], [_ALIASES.get(name, name) for _, name in table]
