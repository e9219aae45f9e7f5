"""WordPiece: the longest token first. A piece with any part that no token covers is unknown as a whole."""

from collections.abc import Mapping, Sequence
from typing import Any

from tokspec_reference.models.unknown import UnknownRule
from tokspec_reference.vocabulary.tables import Vocabulary


class WordPieceModel:
    def __init__(self, fields: Mapping[str, Any], vocabulary: Vocabulary) -> None:
        self._ids = vocabulary.matchable
        self._prefix = fields["continuation_prefix"]
        self._max_characters = fields["max_characters"]
        self._longest = max(map(len, self._ids), default=0)
        self._unknown = UnknownRule(fields, vocabulary)

    def encode(self, piece: str) -> Sequence[int]:
        if len(piece) > self._max_characters:
            return self._unknown.stand_in(piece)
        if piece in self._ids:
            return (self._ids[piece],)
        ids, start, prefix = [], 0, ""
        while start < len(piece):
            candidate = prefix + piece[start : start + self._longest]
            while candidate not in self._ids and len(candidate) > len(prefix):
                candidate = candidate[:-1]
            if len(candidate) == len(prefix):
                return self._unknown.stand_in(piece)
            ids.append(self._ids[candidate])
            start, prefix = start + len(candidate) - len(prefix), self._prefix
        return ids
