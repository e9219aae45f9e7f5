"""The engine's tables put some characters in another class. Which ones is asked of the live engine."""

from collections.abc import Iterator

from tokspec.cases.exposure import Exposure
from tokspec.cases.material import Material
from tokspec.diagnosis.evidence import Witness
from tokspec.diagnosis.hypotheses.clues import Clues
from tokspec.diagnosis.variant import Hypothesis
from tokspec.running.trial import ask
from tokspec_reference.unicode.charset import CharSet
from tokspec_reference.unicode.tables import CATEGORIES, VERSIONS, category, property_set

MAX_ASKED = 170_000
_MAX_LEADS = 4
_CLASS_NAMES = {
    "L": "letters",
    "N": "numbers",
    "Z": "spaces",
    "M": "marks",
    "P": "punctuation",
    "S": "symbols",
}


def propose(clues: Clues) -> Iterator[Hypothesis]:
    if not any(clues.steps("pattern")):
        return
    material = Material(clues.current.tokenizer)
    exposure, asked = Exposure(material), set[tuple[str, str]]()
    leads = [lead for witness in clues.of("encode", "split") for lead in _leads(material, exposure, witness)]
    for witness, character, like in leads:
        key = material.block_letters[ord(character)], like
        if key not in asked and len(asked) < _MAX_LEADS:
            asked.add(key)
            members = _misread(clues, material, exposure, witness, character, like)
            entry = {"characters": _as_class(members), "like": like}
            name = _class_name(material, like)
            summary = f"reads {len(members):,} character{'s' * (len(members) > 1)} as {name}, which the spec does not"
            read_as = [*clues.spec["unicode"].get("read_as", []), entry]
            yield Hypothesis("character-class", summary, {"unicode.read_as": read_as})


def _leads(material: Material, exposure: Exposure, witness: Witness) -> Iterator[tuple[Witness, str, str]]:
    """Characters of a short text that explain it if read like a member of another block. Rare ones first."""
    for character in sorted(set(witness.item if len(witness.item) <= 12 else ""), reverse=True):
        for like in exposure.stand_ins():
            if (
                like not in witness.item
                and _predicted(material, exposure, witness, witness.item, character, like) == witness.actual
            ):
                yield witness, character, like


def _predicted(
    material: Material, exposure: Exposure, witness: Witness, text: str, character: str, like: str
) -> object:
    pieces = exposure.pieces_if_read_as(text, character, like)
    if witness.op == "split":
        return pieces
    ids, frame = material.outcome(pieces), material.spec["frame"]
    return [*frame["before"], *ids, *frame["after"]] if witness.mode == "framed" and ids else ids


def _misread(
    clues: Clues, material: Material, exposure: Exposure, witness: Witness, character: str, like: str
) -> CharSet:
    """Puts the character's relatives in its place, and keeps those that the engine reads the same way."""
    block = material.blocks[ord(material.block_letters[ord(character)])]
    seen = {
        c
        for other in clues.remaining[:3_000]
        if not other.is_decoding
        for c in other.item[:200]
        if ord(c) in block
    }
    found = CharSet.of(character) | _ask_about(
        clues, material, exposure, witness, character, like, sorted(seen)
    )
    relatives = CharSet()
    for name in {category(number, material.version) for number in found}:
        members = property_set(name, material.version) & block
        # Of the unassigned, only those that some version assigns are worth a question.
        relatives |= members - property_set("Cn", VERSIONS[-1]) if name == "Cn" else members
    if len(relatives) > MAX_ASKED:
        return found
    return found | _ask_about(
        clues, material, exposure, witness, character, like, list(map(chr, relatives - found))
    )


def _ask_about(
    clues: Clues,
    material: Material,
    exposure: Exposure,
    witness: Witness,
    character: str,
    like: str,
    others: list[str],
) -> CharSet:
    """A context may be silent about a character that is in many tokens, so the exposing ones are asked too."""
    templates = [
        witness.item,
        *(before + character + after for before, after in exposure.contexts(character)),
    ]
    misread, undecided = [], [other for other in others if other != like]
    for template in templates:
        texts = [template.replace(character, other) for other in undecided]
        silent = []
        for other, text, actual in zip(
            undecided, texts, ask(clues.session, witness.op, witness.mode, texts), strict=True
        ):
            usual = clues.current.answer(witness.op, witness.mode, text)
            predicted = _predicted(material, exposure, witness, text, other, like)
            if usual == predicted or other in template.replace(character, ""):
                silent.append(other)
            elif actual == predicted:
                misread.append(other)
        undecided = silent
    return CharSet.of(misread)


def _as_class(members: CharSet) -> str:
    spans = (f"\\x{{{low:X}}}" + (f"-\\x{{{high:X}}}" if high > low else "") for low, high in members.ranges)
    return f"[{''.join(spans)}]"


def _class_name(material: Material, like: str) -> str:
    block = material.blocks[ord(material.block_letters[ord(like)])]
    kinds = {name[0] for name in CATEGORIES if property_set(name, material.version) & block}
    if len(block) > 30 and len(kinds) == 1 and (name := _CLASS_NAMES.get(min(kinds))):
        return name
    if ord(like) in property_set("White_Space", material.version):
        return "white space"
    return "neither letters, numbers nor spaces" if len(block) > 500_000 else f"U+{block.first():04X} is read"
