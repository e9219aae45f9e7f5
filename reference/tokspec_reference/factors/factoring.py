"""Text to Marian's ids."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from tokspec_reference.caching import TextCache, flatten
from tokspec_reference.errors import TextError
from tokspec_reference.factors.casing import Case
from tokspec_reference.factors.lemmas import Lemmas
from tokspec_reference.factors.scheme import Scheme
from tokspec_reference.factors.words import WordReader

Annotations = tuple[str, ...]


class Factorer:
    """Every token starts out joined, and the last of a word or piece is then made spaced."""

    def __init__(
        self, scheme: Scheme, lemmas: Lemmas, reader: WordReader, model: Callable[[str], Sequence[int]]
    ) -> None:
        self._scheme, self._lemmas, self._reader, self._model = scheme, lemmas, reader, model
        self._space_after = (scheme.joining or {"spacing": "nothing"}).get("spacing", "exact")
        self._words = TextCache(self._encode_word)
        self._pieces = cache(lambda annotations: TextCache(partial(self._encode_piece, annotations)))
        self._numbering = cache(self._build_numbering)
        self._spaced = cache(self._make_spaced)

    def encode(self, text: str) -> list[int]:
        return flatten(map(self._words.__getitem__, self._reader.words(text)))

    def _encode_word(self, word: str) -> list[int]:
        text, annotations = self._reader.annotations(word)
        try:
            ids: list[int] = flatten(map(self._pieces(annotations).__getitem__, self._reader.split(text)))
        except _Unannotated as missing:
            fix = "Annotate it, or give the group a default."
            raise TextError(f"{word[:60]!r} has no factor of the group {missing}. {fix}") from None
        if ids and self._space_after == "exact":
            ids[-1] = self._spaced(ids[-1])
        return ids

    def _encode_piece(self, annotations: Annotations, piece: str) -> list[int]:
        ids: list[int] = []
        for run, case in self._reader.runs(piece):
            tokens, start = self._model(run), len(ids)
            ids += map(self._numbering("lower" if case == "capitalized" else case, annotations), tokens)
            if case == "capitalized" and tokens:
                first = next(filter(self._lemmas.could_be_cased, tokens), tokens[0])
                ids[start + tokens.index(first)] = self._numbering(case, annotations)(first)
        if ids and self._space_after == "pieces":
            ids[-1] = self._spaced(ids[-1])
        return ids

    def _make_spaced(self, number: int) -> int:
        table = self._lemmas.table
        lemma, slots = table.parts(number)
        group, slot = table.places[(self._scheme.joining or {})["spaced"]]
        return table.id_of(lemma, (*slots[:group], slot, *slots[group + 1 :]))

    def _build_numbering(self, case: Case, annotations: Annotations) -> Callable[[int], int]:
        """From a model's id to Marian's, for one choice of factors."""
        table, scheme, factors = self._lemmas.table, self._scheme, list(annotations)
        factors += [scheme.case[case]] if scheme.case else []
        factors += [scheme.joining["joined"]] if scheme.joining else []
        chosen = dict(map(table.places.__getitem__, factors))
        slots = tuple(map(chosen.get, range(len(table.groups))))

        @cache
        def offset(carried: tuple[bool, ...]) -> int:
            for group, has in table.mismatches(carried, slots):
                if has:
                    raise _Unannotated(group.name)
            return table.offset(carried, slots)

        of_token, carried, stride = self._lemmas.of_token, table.carried, table.stride
        return cache(lambda token: (lemma := of_token[token]) * stride + offset(carried[lemma]))


class _Unannotated(Exception):
    """A lemma has a group for which its word has no factor."""
