"""A position in a pattern's source."""

import re
from collections import Counter
from functools import cache

from tokspec_reference.errors import PatternError

LIMITS = {"parts": 50_000, "large classes": 1_000}
"""Spelling a large class out, and compiling it, takes milliseconds each time that it occurs."""


@cache
def _compiled(expression: str) -> re.Pattern[str]:
    return re.compile(expression, re.DOTALL | re.ASCII)


class Cursor:
    def __init__(self, source: str) -> None:
        self.source = source
        self.position = 0
        self._counts = Counter[str]()

    @property
    def at_end(self) -> bool:
        return self.position >= len(self.source)

    def sees(self, expression: str) -> re.Match[str] | None:
        return _compiled(expression).match(self.source, self.position)

    def take(self, expression: str) -> re.Match[str] | None:
        if found := self.sees(expression):
            self.position = found.end()
        return found

    def character(self) -> str:
        self.position += 1
        return self.source[self.position - 1]

    def count(self, kind: str) -> None:
        self._counts[kind] += 1
        if self._counts[kind] > LIMITS[kind]:
            raise self.error(f"a pattern may have at most {LIMITS[kind]:,} {kind}")

    def error(self, problem: str, position: int | None = None) -> PatternError:
        position = self.position if position is None else position
        near = self.source[max(0, position - 12) : position + 12]
        return PatternError(f"at character {position + 1} of the pattern, near `{near}`: {problem}")

    def refusal(self, construct: str, position: int | None = None) -> PatternError:
        return self.error(f"{construct} is not defined by the spec. Write the pattern without it.", position)
