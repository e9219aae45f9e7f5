"""A plain table: one token for each piece, unit or word."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tokspec_reference.models.unknown import UnknownRule
from tokspec_reference.models.words import unit_cutter
from tokspec_reference.vocabulary.tables import Vocabulary


class LookupModel:
    def __init__(self, fields: Mapping[str, Any], vocabulary: Vocabulary) -> None:
        unused = set(vocabulary.of_kind("unused"))
        self._ids = {token: number for token, number in vocabulary.matchable.items() if token not in unused}
        self._unknown = UnknownRule(fields, vocabulary)
        cutters: dict[str, Callable[[str], list[str]]] = {
            "piece": lambda piece: [piece],
            "unit": unit_cutter(vocabulary.of_kind("user-defined")),
            "word": re.compile("(?s).[^▁]*").findall,
        }
        self._cut = cutters[fields["each"]]

    def encode(self, piece: str) -> Sequence[int]:
        return self._unknown.look_up(self._cut(piece), self._ids)
