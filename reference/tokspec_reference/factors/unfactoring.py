"""Marian's ids back to text."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from tokspec_reference.decode import Decoder
from tokspec_reference.factors.casing import Case
from tokspec_reference.factors.escaping import escape_word
from tokspec_reference.factors.lemmas import Lemmas
from tokspec_reference.factors.scheme import Scheme
from tokspec_reference.factors.table import END, UNKNOWN
from tokspec_reference.vocabulary.tables import Vocabulary

_CASES: tuple[Case, ...] = ("lower", "capitalized", "upper")


class Token(NamedTuple):
    lemma: int
    case: Case | None
    ends_word: bool
    factors: frozenset[str]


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
        self._token = cache(self._read_token)
        self._word = lru_cache(maxsize=100_000)(self._spell_word) if scheme.joining else self._spell_word

    def decode(self, ids: Iterable[int]) -> str:
        return " ".join(map(self._word, self._words(ids)))

    def _words(self, ids: Iterable[int]) -> Iterator[tuple[int, ...]]:
        end, word = self._table.bare_id(self._table.numbers[END]), []
        for number in ids:
            if number != end:
                word.append(number)
                if self._token(number).ends_word:
                    yield tuple(word)
                    word = []
        if word:
            yield tuple(word)

    def _read_token(self, number: int) -> Token:
        lemma, slots = self._table.parts(number)
        groups, case_group, joining = self._table.groups, self._scheme.case or {}, self._scheme.joining
        factors = frozenset(g.factors[s] for g, s in zip(groups, slots, strict=True) if s is not None)
        case = next((case for case in _CASES if case_group.get(case) in factors), None)
        return Token(lemma, case, joining is not None and joining["joined"] not in factors, factors)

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
        for lemma, case, _, _ in tokens:
            is_upper = bool(runs) and runs[-1][0] == "upper"
            changes = case == "capitalized" or (case is not None and is_upper != (case == "upper"))
            if not runs or changes or lemma in self._bare:
                runs.append((case or "lower", []))
            runs[-1][1].append(lemma)
        return runs

    def _annotated(self, text: str, tokens: Sequence[Token]) -> str:
        fields = [escape_word(text)]
        for group in self._scheme.annotations:
            found = next(
                (name for token in tokens for name in token.factors if name in group["factors"]), None
            )
            fields += [found] if found and found != group.get("default") else []
        return "|".join(fields)
