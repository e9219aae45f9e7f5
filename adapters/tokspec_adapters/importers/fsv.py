"""Marian's .fsv. The file does not say what its factors mean, so the spec's input is factored text."""

import re
from codecs import BOM_UTF8
from pathlib import Path

from tokspec_adapters.importers.imported import authority, file_entry
from tokspec_reference.factors.table import END, UNKNOWN, FactorTable
from tokspec_reference.spec import Fields
from tokspec_reference.vocabulary.fsv import FactoredVocabulary
from tokspec_reference.vocabulary.readers import read_vocabulary

_DECLARES_LEMMA = re.compile(rb"[\r\n][ \t]*(?:</s>|<unk>)[ \t]*:[ \t]+_lemma\b")


def recognises(content: bytes) -> bool:
    content = content.removeprefix(BOM_UTF8)
    return content.split(maxsplit=1)[:1] == [b"_lemma"] or bool(_DECLARES_LEMMA.search(content))


def spec_fields(path: Path) -> Fields:
    vocabulary = read_vocabulary("fsv", path.read_bytes())
    assert isinstance(vocabulary, FactoredVocabulary)
    return table_fields(vocabulary.table, path.stem, file_entry(path, "fsv"))


def table_fields(table: FactorTable, spec_name: str, file: Fields) -> Fields:
    groups = [
        {"name": name, "means": "annotation", "factors": list(factors)}
        for name, factors in table.groups
        if name and factors
    ]
    return {
        "tokspec": 1,
        "name": spec_name,
        **authority("marian", "1.12.42"),
        "model": {"kind": "lookup", "unknown": table.numbers[UNKNOWN]},
        "vocabulary": file,
        "frame": {"after": [table.numbers[END]]},
        "factors": {"input": "factored", "groups": groups},
    }
