"""A bounded cache whose hits never leave C."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

Value = TypeVar("Value")

MAX_ENTRIES = 500_000
MAX_KEY_LENGTH = 128
MAX_CHARACTERS = 8_000_000


class TextCache(dict[str, Value]):
    """Computes what is missing. Long texts are not kept, and a full cache starts afresh."""

    def __init__(self, compute: Callable[[str], Value]) -> None:
        self._compute = compute
        self._characters = 0

    def __missing__(self, text: str) -> Value:
        value = self._compute(text)
        if len(text) <= MAX_KEY_LENGTH:
            self._characters += len(text)
            if len(self) >= MAX_ENTRIES or self._characters > MAX_CHARACTERS:
                self.clear()
                self._characters = 0
            self[text] = value
        return value


def flatten(parts: Iterable[Sequence[Value]]) -> list[Value]:
    whole: list[Value] = []
    for part in parts:
        whole += part
    return whole
