"""A factored vocabulary, and Marian's arithmetic between tokens such as `the|c1|s0` and ids."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from math import prod
from typing import NamedTuple

from tokspec_reference.errors import TextError

END, UNKNOWN = "</s>", "<unk>"
MAX_INDEX_SPACE = 2**32 - 1

Slots = tuple[int | None, ...]
"""For each group, the position of a factor in it, or None."""


class Group(NamedTuple):
    name: str
    factors: tuple[str, ...]


class Reading(NamedTuple):
    """What a token's fields name, before they are checked against each other."""

    lemma: int | None
    slots: Slots
    unknown: str | None = None
    """The first field that names nothing."""


@dataclass(eq=False)
class FactorTable:
    groups: Sequence[Group]
    lemmas: Sequence[str]
    """As factored text spells them, escapes and all."""
    carried: Sequence[tuple[bool, ...]]
    """For each lemma, whether it has each group."""

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {lemma: number for number, lemma in enumerate(self.lemmas)}

    @cached_property
    def stride(self) -> int:
        """How many ids each lemma spans."""
        return prod(len(group.factors) + 1 for group in self.groups)

    @property
    def index_space(self) -> int:
        return (len(self.lemmas) + 1) * self.stride

    @cached_property
    def places(self) -> dict[str, tuple[int, int]]:
        """Each factor's group and slot."""
        return {
            name: (index, slot)
            for index, group in enumerate(self.groups)
            for slot, name in enumerate(group.factors)
        }

    def offset(self, carried: tuple[bool, ...], slots: Slots) -> int:
        """What the factors add to a lemma's first id. Those of groups that it lacks are left out."""
        total = 0
        for group, has, slot in zip(self.groups, carried, slots, strict=True):
            none = len(group.factors)
            total = total * (none + 1) + (slot if has and slot is not None else none)
        return total

    def id_of(self, lemma: int, slots: Slots) -> int:
        return lemma * self.stride + self.offset(self.carried[lemma], slots)

    def bare_id(self, lemma: int) -> int:
        """The id of a lemma that has no factors."""
        return (lemma + 1) * self.stride - 1

    def parts(self, number: int) -> tuple[int, Slots]:
        """The lemma and slots of an id."""
        lemma, rest = divmod(number, self.stride)
        slots, carried = self._slots_at(rest)
        if not 0 <= lemma < len(self.lemmas) or self.carried[lemma] != carried:
            raise TextError(f"no token has the id {number}")
        return lemma, slots

    def spell(self, lemma: int, slots: Slots) -> str:
        names = (g.factors[slot] for g, slot in zip(self.groups, slots, strict=True) if slot is not None)
        return "|".join([self.lemmas[lemma], *names])

    def combinations(self, lemma: int) -> Iterator[Slots]:
        pairs = zip(self.groups, self.carried[lemma], strict=True)
        choices: list[Sequence[int | None]] = [range(len(g.factors)) if has else [None] for g, has in pairs]
        return product(*choices)

    def read(self, token: str) -> Reading:
        if self._has_bars and (exact := next(self.exact_readings(token), None)):
            return exact
        lemma, slots = None, list[int | None]([None] * len(self.groups))
        for position, field in enumerate(filter(None, token.split("|"))):
            # Marian keeps factors and lemmas in one list, where a factor is its name after a bar.
            if position and field in self.places:
                group, slots[group] = self.places[field]
            elif (lemma := self.numbers.get(f"|{field}" if position else field)) is None:
                return Reading(None, (), field)
        return Reading(lemma, tuple(slots))

    def exact_readings(self, token: str) -> Iterator[Reading]:
        """The ways to read a token as `spell` writes it. Only these reach a lemma that holds a bar."""
        fields = token.split("|")
        for cut in range(max(1, len(fields) - len(self.groups)), len(fields) + 1):
            lemma = self.numbers.get("|".join(fields[:cut]))
            places = [self.places.get(field, (-1, 0)) for field in fields[cut:]]
            if lemma is not None and [group for group, _ in places] == self._groups_of(lemma):
                yield Reading(lemma, tuple(map(dict(places).get, range(len(self.groups)))))

    def mismatches(self, carried: tuple[bool, ...], slots: Slots) -> list[tuple[Group, bool]]:
        """The groups on which a lemma and its factors disagree, each with whether the lemma has it."""
        triples = zip(self.groups, carried, slots, strict=True)
        return [(group, has) for group, has, slot in triples if has == (slot is None)]

    def token_id(self, token: str) -> int:
        lemma, slots, unknown = self.read(token)
        if unknown is not None:
            return self.bare_id(self.numbers[UNKNOWN])
        if lemma is None:
            raise TextError(f"the token {token[:60]!r} has no lemma. Write a bar in text as \\x7C.")
        for group, has in self.mismatches(self.carried[lemma], slots):
            fault = "needs a" if has else "cannot take a"
            raise TextError(f"the lemma of {token[:60]!r} {fault} factor of the group {group.name}")
        return self.id_of(lemma, slots)

    @cached_property
    def _slots_at(self) -> Callable[[int], tuple[Slots, tuple[bool, ...]]]:
        """Undoes `offset`."""

        @cache
        def slots_at(offset: int) -> tuple[Slots, tuple[bool, ...]]:
            slots: list[int | None] = []
            for group in reversed(self.groups):
                offset, slot = divmod(offset, len(group.factors) + 1)
                slots.insert(0, slot if slot < len(group.factors) else None)
            return tuple(slots), tuple(slot is not None for slot in slots)

        return slots_at

    @cached_property
    def _has_bars(self) -> bool:
        return "|" in "".join([*self.lemmas, *self.places])

    def _groups_of(self, lemma: int) -> list[int]:
        return [index for index, has in enumerate(self.carried[lemma]) if has]


def owner(factor: str, group_names: Sequence[str]) -> int | None:
    """The group that Marian puts a factor in: the last whose name starts the factor's."""
    return max((index for index, name in enumerate(group_names) if factor.startswith(name)), default=None)


def tokens_of(text: str) -> list[str]:
    """Factored text is cut at spaces and line ends, and at nothing else."""
    lines = text.removesuffix("\r").replace("\r\n", "\n")
    return list(filter(None, lines.replace("\n", " ").split(" ")))
