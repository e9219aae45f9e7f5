"""The search for a small part of a text, or of a list of ids, that still shows something."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

Item = TypeVar("Item", str, list[int])

_SHORT = 14


def smallest(item: Item, first_showing: Callable[[list[Item]], Item | None]) -> Item:
    """Candidates come in batches, since an engine answers many as quickly as one. None is empty."""
    while smaller := next(filter(None, map(first_showing, _rounds(item))), None):
        item = smaller
    return item


def _rounds(item: Any) -> Iterator[list[Any]]:
    """Smaller inputs, boldest first."""
    size = len(item)
    if size <= _SHORT:
        yield [
            item[start : start + length] for length in range(1, size) for start in range(size - length + 1)
        ]
        yield [item[:index] + item[index + 1 :] for index in range(1, size - 1)]
        return
    if size <= 2_000:
        yield [item[start : start + _SHORT] for start in range(0, size, _SHORT // 2)]
    width = size // 2
    while width:
        starts = range(0, size, width)
        # In a long text only the ends are trimmed finely: what matters there is a length or a position.
        chosen = starts if len(starts) <= (8 if size > 2_000 else 200) else [0, size - width]
        yield list({str(part): part for part in (item[:s] + item[s + width :] for s in chosen)}.values())
        width //= 2
