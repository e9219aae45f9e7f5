"""Text to Marian's ids."""

from collections.abc import Callable, Sequence
from functools import cache

from tokspec_reference.caching import TextCache, flatten
from tokspec_reference.errors import TextError
from tokspec_reference.factors.casing import Case
from tokspec_reference.factors.lemmas import Lemmas
from tokspec_reference.factors.scheme import Scheme
from tokspec_reference.factors.words import WordReader


class Factorer:
    def __init__(
        self, scheme: Scheme, lemmas: Lemmas, reader: WordReader, model: Callable[[str], Sequence[int]]
    ) -> None:
        self._scheme, self._lemmas, self._reader, self._model = scheme, lemmas, reader, model
        self._words = TextCache(self._encode_word)
        self._numbering = cache(self._build_numbering)

    def encode(self, text: str) -> list[int]:
        return flatten(map(self._words.__getitem__, self._reader.words(text)))

    def _encode_word(self, word: str) -> list[int]:
        text, annotations = self._reader.annotations(word)
        ids: list[int] = []
        try:
            for run, case, is_spaced in self._reader.runs(text):
                if tokens := self._model(run):
                    ids += self._encode_run(tokens, case, is_spaced, annotations)
        except _Unannotated as missing:
            fix = "Annotate it, or give the group a default."
            raise TextError(f"{word[:60]!r} has no factor of the group {missing}. {fix}") from None
        return ids

    def _encode_run(
        self, tokens: Sequence[int], case: Case, is_spaced: bool, annotations: tuple[str, ...]
    ) -> list[int]:
        usual: Case = "lower" if case == "capitalized" else case
        ids = list(map(self._numbering(usual, False, annotations), tokens))
        if is_spaced:
            ids[-1] = self._numbering(usual, True, annotations)(tokens[-1])
        if case == "capitalized":
            first = tokens.index(next(filter(self._lemmas.could_be_cased, tokens), tokens[0]))
            ids[first] = self._numbering(case, is_spaced and first == len(ids) - 1, annotations)(
                tokens[first]
            )
        return ids

    def _build_numbering(
        self, case: Case, is_spaced: bool, annotations: tuple[str, ...]
    ) -> Callable[[int], int]:
        """From a model's id to Marian's, for one choice of factors."""
        table, scheme, factors = self._lemmas.table, self._scheme, list(annotations)
        factors += [scheme.case[case]] if scheme.case else []
        factors += [scheme.joining["spaced" if is_spaced else "joined"]] if scheme.joining else []
        chosen = dict(map(table.places.__getitem__, factors))
        slots = tuple(map(chosen.get, range(len(table.groups))))

        @cache
        def offset(carried: tuple[bool, ...]) -> int:
            for group, has, slot in zip(table.groups, carried, slots, strict=True):
                if has and slot is None:
                    raise _Unannotated(group.name)
            return table.offset(carried, slots)

        of_token, carried, stride = self._lemmas.of_token, table.carried, table.stride
        return lambda token: (lemma := of_token[token]) * stride + offset(carried[lemma])


class _Unannotated(Exception):
    """A lemma has a group for which its word has no factor."""
