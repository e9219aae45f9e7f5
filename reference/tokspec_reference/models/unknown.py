"""What stands for input that no token covers."""

from collections.abc import Iterable, Mapping
from typing import Any

from tokspec_reference.errors import TextError
from tokspec_reference.vocabulary.tables import Vocabulary


class UnknownRule:
    def __init__(self, fields: Mapping[str, Any], vocabulary: Vocabulary) -> None:
        self._policy: int | str = fields["unknown"]
        self._ids = vocabulary.ids
        self._byte_fallback = fields.get("byte_fallback", False)
        self.fuse: bool = fields.get("fuse_unknown", False)

    def as_bytes(self, text: str) -> list[int] | None:
        """The ids of the text's byte tokens, if the model falls back on bytes and has them all."""
        tokens = [f"<0x{byte:02X}>" for byte in text.encode()] if self._byte_fallback else []
        return (
            [self._ids[token] for token in tokens]
            if tokens and all(map(self._ids.__contains__, tokens))
            else None
        )

    def stand_in(self, text: str) -> list[int]:
        if self._policy == "error":
            raise TextError(f"no token covers {text[:40]!r}, and the spec's model.unknown is error")
        return [self._policy] if isinstance(self._policy, int) else []

    def look_up(self, symbols: Iterable[str], table: Mapping[str, int]) -> list[int]:
        """The id of each symbol, with this rule for those that the table lacks."""
        ids: list[int] = []
        after_unknown = False
        for symbol in symbols:
            known = [table[symbol]] if symbol in table else self.as_bytes(symbol)
            if known or not (after_unknown and self.fuse):
                ids += known or self.stand_in(symbol)
            after_unknown = not known
        return ids
