"""Marian's ids back to text."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import compress, count
from typing import NamedTuple

from tokspec_reference.decode import Decoder
from tokspec_reference.factors.casing import Case
from tokspec_reference.factors.escaping import escape_word
from tokspec_reference.factors.lemmas import Lemmas
from tokspec_reference.factors.scheme import Scheme
from tokspec_reference.factors.table import END, UNKNOWN, Slots
from tokspec_reference.vocabulary.tables import Vocabulary

_CASES: tuple[Case, ...] = ("lower", "capitalized", "upper")


class Meaning(NamedTuple):
    """What a token's factors say."""

    case: Case | None
    ends_word: bool
    factors: frozenset[str]


Token = tuple[int, Meaning]
"""A lemma, and what its factors say."""


class Unfactorer:
    def __init__(self, scheme: Scheme, lemmas: Lemmas, model_decoder: Decoder) -> None:
        self._scheme, self._table = scheme, lemmas.table
        spellings = {lemma: model_decoder.spellings[token] for token, lemma in lemmas.of_token.items()}
        spellings.setdefault(self._table.numbers[UNKNOWN], UNKNOWN)
        self._bare = {self._table.numbers[UNKNOWN], *map(lemmas.of_token.__getitem__, lemmas.bare)}
        steps = scheme.spec["decode"]["steps"]
        if scheme.joining:
            # The factors say where spaces go, so the model's own marks and steps for that are set aside.
            spellings = {lemma: lemmas.unmarked(token) for lemma, token in spellings.items()}
            steps = [{"join": ""} if "join" in step else step for step in steps if "continuation" not in step]
        spec = scheme.spec.changed({"decode.steps": steps}, trusted=True)
        self._decoder = Decoder(spec, Vocabulary({}, character_maps=lemmas.character_maps), {})
        self._decoder.spellings = spellings
        self._end = self._table.bare_id(self._table.numbers[END])
        self._meaning, self._token = cache(self._read_factors), cache(self._read_token)
        self._ends_word = cache(lambda number: self._token(number)[1].ends_word)
        self._word = lru_cache(maxsize=100_000)(self._spell_word) if scheme.joining else self._spell_word

    def decode(self, ids: Iterable[int]) -> str:
        kept = tuple(ids)
        if self._end in kept:
            kept = tuple(number for number in kept if number != self._end)
        ends = [*compress(count(1), map(self._ends_word, kept)), len(kept)]
        words = filter(None, map(kept.__getitem__, map(slice, [0, *ends], ends)))
        return " ".join(map(self._word, words))

    def _read_token(self, number: int) -> Token:
        lemma, slots = self._table.parts(number)
        return lemma, self._meaning(slots)

    def _read_factors(self, slots: Slots) -> Meaning:
        groups, case_group, joining = self._table.groups, self._scheme.case or {}, self._scheme.joining
        factors = frozenset(g.factors[s] for g, s in zip(groups, slots, strict=True) if s is not None)
        case = next((case for case in _CASES if case_group.get(case) in factors), None)
        return Meaning(case, joining is not None and joining["joined"] not in factors, factors)

    def _spell_word(self, ids: tuple[int, ...]) -> str:
        tokens, parts, before = list(map(self._token, ids)), [], list[int]()
        for case, run in self._runs(tokens):
            # Decode steps treat a first token specially, so a run is decoded behind the one before it.
            text = self._decoder.decode([*before, *run])[len(self._decoder.decode(before)) if before else 0 :]
            parts.append(self._scheme.casing.restore(text, case))
            before = run
        return self._annotated("".join(parts), tokens) if self._scheme.annotations else "".join(parts)

    def _runs(self, tokens: Sequence[Token]) -> list[tuple[Case, list[int]]]:
        runs: list[tuple[Case, list[int]]] = []
        continuing: tuple[Case | None, ...] = ()
        for lemma, (case, _, _) in tokens:
            if case not in continuing or lemma in self._bare:
                runs.append((case or "lower", []))
                continuing = ("upper" if case == "upper" else "lower", None)
            runs[-1][1].append(lemma)
        return runs

    def _annotated(self, text: str, tokens: Sequence[Token]) -> str:
        fields = [escape_word(text)]
        for group in self._scheme.annotations:
            found = next(
                (name for _, meaning in tokens for name in meaning.factors if name in group["factors"]), None
            )
            fields += [found] if found and found != group.get("default") else []
        return "|".join(fields)
