"""Marian's factored vocabulary. To a model, its lemmas are tokens, numbered in order and unescaped."""

from dataclasses import dataclass, field

from tokspec_reference.factors.escaping import unescape
from tokspec_reference.factors.fsv_table import parse_fsv
from tokspec_reference.factors.table import END, UNKNOWN, FactorTable
from tokspec_reference.vocabulary.tables import Kind, Vocabulary, numbered

BYTE_TOKENS = tuple(f"<0x{byte:02X}>" for byte in range(256))
_KINDS: dict[str, Kind] = {END: "control", UNKNOWN: "unknown", **dict.fromkeys(BYTE_TOKENS, "byte")}


@dataclass(eq=False)
class FactoredVocabulary(Vocabulary):
    table: FactorTable = field(kw_only=True)


def read(content: bytes) -> Vocabulary:
    table, faults = parse_fsv(content)
    for fault in faults:
        if fault.fatal:
            place = f"line {fault.line}: " if fault.line else ""
            raise ValueError(f"{place}{fault.message}. {fault.fix} `tokspec lint` lists every fault.")
    plain = numbered(list(map(unescape, table.lemmas)))
    kinds = {table.numbers[lemma]: kind for lemma, kind in _KINDS.items() if lemma in table.numbers}
    return FactoredVocabulary(plain.ids, kinds=kinds, shadowed=plain.shadowed, table=table)
