"""A position in a pattern's source."""

import re

from tokspec_reference.errors import PatternError


class Cursor:
    def __init__(self, source: str) -> None:
        self.source = source
        self.position = 0

    @property
    def at_end(self) -> bool:
        return self.position >= len(self.source)

    def sees(self, expression: str) -> re.Match[str] | None:
        return re.compile(expression, re.DOTALL | re.ASCII).match(self.source, self.position)

    def take(self, expression: str) -> re.Match[str] | None:
        if found := self.sees(expression):
            self.position = found.end()
        return found

    def character(self) -> str:
        self.position += 1
        return self.source[self.position - 1]

    def error(self, problem: str, position: int | None = None) -> PatternError:
        position = self.position if position is None else position
        near = self.source[max(0, position - 12) : position + 12]
        return PatternError(f"at character {position + 1} of the pattern, near `{near}`: {problem}")

    def refusal(self, construct: str, position: int | None = None) -> PatternError:
        return self.error(f"{construct} is not defined by the spec. Write the pattern without it.", position)
