"""The engine's tables put some characters in another class. Which ones is asked of the live engine."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from operator import ne

from tokspec.cases.exposure import CONTEXTS, Exposure
from tokspec.cases.material import Material, spread
from tokspec.diagnosis.evidence import Witness
from tokspec.diagnosis.hypotheses.clues import Clues
from tokspec.diagnosis.variant import Hypothesis
from tokspec.running.trial import ask
from tokspec_reference.pattern.tree import classes
from tokspec_reference.unicode.charset import CharSet, partition
from tokspec_reference.unicode.tables import CATEGORIES, VERSIONS, category, property_set

MAX_ASKED = 170_000
_MAX_LEADS = 4
_SHORT = 12
_CLASS_NAMES = {"L": "letters", "N": "numbers", "M": "marks", "P": "punctuation", "S": "symbols"}


def propose(clues: Clues) -> Iterator[Hypothesis]:
    if not any(clues.steps("pattern")):
        return
    material = Material(clues.current.tokenizer)
    exposure, leads = Exposure(material), dict[tuple[CharSet, str], _Lead]()
    for witness in clues.of("encode", "split"):
        # The rarest character of a short text is the likeliest to be misread.
        for character in sorted(set(witness.item if len(witness.item) <= _SHORT else ""), reverse=True):
            likes = (like for like in exposure.stand_ins() if like not in witness.item)
            possible = (_Lead(clues, material, exposure, witness, character, like) for like in likes)
            fitting = [lead for lead in possible if lead.predicted(witness.item, character) == witness.actual]
            for lead in _closest(fitting):
                leads.setdefault((material.block_of(character), lead.like), lead)
    yield from (lead.from_cases() for lead in list(leads.values())[:_MAX_LEADS])


def _closest(leads: list["_Lead"]) -> list["_Lead"]:
    """One text fits many classes. The engine's answers beside other neighbours tell them apart."""
    if not leads:
        return []
    first = leads[0]
    sides = [*(characters[0] for characters in first.material.representatives), ""]
    contexts = [*CONTEXTS, *product(spread(sides, 20), repeat=2)]
    taken = {first.character, *(lead.like for lead in leads)}
    texts = [left + first.character + right for left, right in contexts if taken.isdisjoint(left + right)]
    answers = ask(first.clues.session, first.witness.op, first.witness.mode, texts)
    errors = [
        sum(map(ne, (lead.predicted(text, lead.character) for text in texts), answers)) for lead in leads
    ]
    best = [lead for lead, count in zip(leads, errors, strict=True) if count == min(errors)]
    is_sure = not min(errors) and len({lead.class_name() for lead in best}) == 1
    return [replace(lead, is_sure=is_sure) for lead in best]


@dataclass
class _Lead:
    """A character that explains a divergence if it is read like a member of another block."""

    clues: Clues
    material: Material
    exposure: Exposure
    witness: Witness
    character: str
    like: str
    is_sure: bool = False
    """Whether no other class fits as well, so that this one may be named."""

    def predicted(self, text: str, character: str) -> object:
        pieces = self.exposure.pieces_if_read_as(text, character, self.like)
        if self.witness.op == "split":
            return pieces
        ids, frame = self.material.outcome(pieces), self.material.spec["frame"]
        return [*frame["before"], *ids, *frame["after"]] if self.witness.mode == "framed" and ids else ids

    def from_cases(self) -> Hypothesis:
        block = self.material.block_of(self.character)
        texts = (other.item[:200] for other in self.clues.remaining[:20_000] if not other.is_decoding)
        found = CharSet.of(self.character) | self._misread(CharSet.of("".join(texts)) & block)
        return self._hypothesis(found, "at least ", complete=lambda: self._with_relatives(found))

    def _with_relatives(self, found: CharSet) -> Hypothesis:
        """Asks about every character of the general categories involved."""
        version, relatives = self.material.version, CharSet()
        for name in {category(number, version) for number in found}:
            relatives |= property_set(name, version) & self.material.block_of(self.character)
        askable = relatives if len(relatives) <= MAX_ASKED else relatives - property_set("Cn", VERSIONS[-1])
        askable = askable if len(askable) <= MAX_ASKED else CharSet()
        return self._hypothesis(
            found | self._misread(askable - found), "" if askable == relatives else "at least "
        )

    def _misread(self, asked: Iterable[int]) -> CharSet:
        """A context may be silent about a character that is in many tokens, so several are tried."""
        op, mode, character = self.witness.op, self.witness.mode, self.character
        contexts = self.exposure.contexts(character)
        misread, undecided = [], [other for other in map(chr, asked) if other != self.like]
        for template in [self.witness.item, *(before + character + after for before, after in contexts)]:
            texts, silent = [template.replace(character, other) for other in undecided], []
            for other, text, actual in zip(
                undecided, texts, ask(self.clues.session, op, mode, texts), strict=True
            ):
                predicted = self.predicted(text, other)
                if predicted == self.clues.current.answer(op, mode, text) or other in template.replace(
                    character, ""
                ):
                    silent.append(other)
                elif actual == predicted:
                    misread.append(other)
            undecided = silent
        return CharSet.of(misread)

    def _hypothesis(
        self, members: CharSet, bound: str, complete: Callable[[], Hypothesis] | None = None
    ) -> Hypothesis:
        spans = (
            f"\\x{{{low:X}}}" + (f"-\\x{{{high:X}}}" if high > low else "") for low, high in members.ranges
        )
        entry = {"characters": f"[{''.join(spans)}]", "like": self.like}
        changes = {"unicode.read_as": [*self.clues.spec["unicode"].get("read_as", []), entry]}
        how_many = f"{bound}{len(members):,} character{'s' * (len(members) > 1)}"
        summary = (
            f"reads {how_many} as {self.class_name()}, which the spec does not"
            if self.is_sure
            else f"puts {how_many} in another class than the spec does"
        )
        return Hypothesis("character-class", summary, changes, is_guess=True, complete=complete)

    def class_name(self) -> str:
        told_apart = partition(members for tree in self.material.trees for members in classes(tree))
        block, version = next(block for block in told_apart if ord(self.like) in block), self.material.version
        kinds = {name[0] for name in CATEGORIES if property_set(name, version) & block}
        if len(block) > 30 and len(kinds) == 1 and (name := _CLASS_NAMES.get(min(kinds))):
            return name
        if ord(self.like) in property_set("White_Space", version):
            return "white space"
        return "outside the pattern's classes" if len(block) > 500_000 else f"it reads U+{block.first():04X}"
