"""Byte-pair encoding, with merges ordered by rank, by a merge list or by score."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from math import copysign
from typing import Any

from tokspec_reference.caching import TextCache, flatten
from tokspec_reference.errors import VocabularyError
from tokspec_reference.models.merging import merge
from tokspec_reference.models.unknown import UnknownRule
from tokspec_reference.models.words import SHORT_PIECE, part_cutter, unit_cutter, word_cutter
from tokspec_reference.vocabulary.tables import PAIR_SEPARATOR, Vocabulary


class BytePairModel:
    def __init__(self, fields: Mapping[str, Any], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._ids = vocabulary.matchable
        self._unknown = UnknownRule(fields, vocabulary)
        self._whole_pieces = self._ids if fields["whole_piece_lookup"] else {}
        self._prefix, self._suffix = fields["continuation_prefix"], fields["end_of_word"]
        self._suffix_alone = fields["end_of_word_alone"] and self._suffix
        self._leftmost = fields["ties"] == "leftmost"
        self._by_list = fields["merge_order"] == "list"
        if (
            self._by_list
            and isinstance(fields["unknown"], int)
            and fields["unknown"] not in vocabulary.tokens
        ):
            raise VocabularyError(f"model.unknown is {fields['unknown']}, but the vocabulary has no such id")
        self._separator = PAIR_SEPARATOR if self._by_list else ""
        self.ranks = _ranks(fields["merge_order"], vocabulary)
        self._frozen = set(vocabulary.of_kind("user-defined"))
        self._unused = set(vocabulary.of_kind("unused"))
        self._units = unit_cutter(self._frozen)
        # Without these, the units of a piece are simply its characters.
        self._has_marks = bool(self._prefix or self._suffix)
        self._is_plain = not (self._has_marks or self._frozen or self._unused)
        self._alphabet = {token for token in self._ids if len(token) == 1} if self._by_list else set()
        self._may_cut = (
            fields["units"] == "characters" and not self._has_marks and fields["unknown"] != "drop"
        )
        self._unknown_token = vocabulary.tokens.get(fields["unknown"]) if self._may_cut else None
        self._words = TextCache(self._encode_parts)

    def encode(self, piece: str) -> Sequence[int]:
        if piece in self._whole_pieces:
            return (self._ids[piece],)
        if len(piece) > SHORT_PIECE and self._cuts_words:
            return flatten(map(self._words.__getitem__, self._cut_words(piece)))
        return self._encode_word(piece)

    def symbols(self, piece: str) -> list[str]:
        """The piece after all merges, before the symbols are looked up."""
        if self._is_plain and (not self._by_list or self._alphabet.issuperset(piece)):
            return merge(list(piece), self.ranks, self._separator, 0, self._leftmost)
        symbols: list[str] = []
        for is_frozen, run in groupby(self.units(piece), self._frozen.__contains__):
            units = list(run)
            symbols += units if is_frozen else flatten(map(self._undo_unused, self._merge(units, self.ranks)))
        return symbols

    def units(self, piece: str) -> list[str]:
        """The symbols that merging starts from."""
        units = self._units(piece)
        units[1:] = [self._prefix + unit for unit in units[1:]]
        units[-1:] = [units[-1], self._suffix] if self._suffix_alone else [units[-1] + self._suffix]
        return self._known_units(units) if self._by_list else units

    @cached_property
    def _cuts_words(self) -> bool:
        """Dropping a character, or merging its stand-in, could bring tokens together across a cut."""
        merged = flatten(self._vocabulary.merges or ()) if self._may_cut and self._by_list else ()
        return self._may_cut and not any(t == self._unknown_token or t.startswith("<0x") for t in merged)

    @cached_property
    def _cut_words(self) -> Callable[[str], list[str]]:
        return word_cutter(self._ids, never_before=self._unused)

    @cached_property
    def _cut_parts(self) -> Callable[[str], list[str]]:
        return part_cutter(self._ids, never_before=self._unused)

    def _encode_parts(self, word: str) -> Sequence[int]:
        parts = self._cut_parts(word)
        return flatten(map(self._words.__getitem__, parts)) if parts[1:] else self._encode_word(word)

    def _encode_word(self, word: str) -> Sequence[int]:
        symbols = self.symbols(word)
        table = self._vocabulary.ids if self._by_list else self._usable
        try:
            return tuple(map(table.__getitem__, symbols))
        except KeyError:
            return self._unknown.look_up(symbols, table)

    @cached_property
    def _usable(self) -> Mapping[str, int]:
        return {t: n for t, n in self._ids.items() if t not in self._unused} if self._unused else self._ids

    def _merge(self, units: list[str], ranks: Mapping[str, int]) -> list[str]:
        return merge(units, ranks, self._separator, len(self._prefix), self._leftmost)

    def _known_units(self, units: list[str]) -> list[str]:
        """A merge list joins tokens, so unknown units are replaced before merging."""
        tokens, known, waiting = self._vocabulary.tokens, [], list[str]()
        for unit in units:
            if unit in self._ids:
                known += [*waiting, unit]
                waiting = []
            elif byte_ids := self._unknown.as_bytes(unit):
                # Byte tokens overtake an unknown that is still waiting to be fused.
                known += map(tokens.__getitem__, byte_ids)
            else:
                known += [] if self._unknown.fuse else waiting
                waiting = [tokens[number] for number in self._unknown.stand_in(unit)]
        return known + waiting

    def _undo_unused(self, symbol: str) -> list[str]:
        """An unused token is only a stepping stone: if it is left at the end, it falls apart again."""
        if symbol not in self._unused or len(symbol) == 1:
            return [symbol]
        inner = {symbol[start:end] for end in range(len(symbol) + 1) for start in range(end)} - {symbol}
        halves = self._merge(list(symbol), {text: self.ranks[text] for text in inner if text in self.ranks})
        return flatten(map(self._undo_unused, halves))


def _ranks(order: str, vocabulary: Vocabulary) -> Mapping[str, int]:
    if order == "rank":
        return vocabulary.matchable
    if order == "list" and vocabulary.merges is not None:
        return vocabulary.merge_ranks
    if order == "score" and (scores := vocabulary.scores) is not None:
        # The sign is part of the key because 0.0 beats -0.0.
        keys = {token: (scores[n], copysign(1, scores[n])) for token, n in vocabulary.matchable.items()}
        places = {key: place for place, key in enumerate(sorted(set(keys.values()), reverse=True))}
        return {token: places[key] for token, key in keys.items()}
    missing = "merge list" if order == "list" else "scores"
    raise VocabularyError(f"model.merge_order is {order}, but the vocabulary has no {missing}. Try rank.")
