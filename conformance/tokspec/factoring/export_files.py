"""The files that `export --to fsv` writes, as its options ask."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import yaml

from tokspec.corpus.reader import read_corpus, readable
from tokspec.factoring.training import LEMMA_DEPENDENCIES, Side, Training
from tokspec_adapters.importers.formats import reading
from tokspec_adapters.writers.fsv_file import checked_file, table_file
from tokspec_reference.errors import TokspecError, suggestion
from tokspec_reference.factors.table import END, UNKNOWN, FactorTable, Group, tokens_of
from tokspec_reference.vocabulary.fsv import FactoredVocabulary
from tokspec_reference.vocabulary.readers import read_vocabulary

_CHOICES = {
    "side": ("source", "target"),
    "tied": ("true", "false"),
    "factors-combine": ("sum", "concat"),
    "lemma-dependency": LEMMA_DEPENDENCIES,
}
_SIZES = ("factors-dim-emb", "lemma-dim-emb")
_NEEDS = {
    "dummy": None,
    "dummy-lemmas": "dummy",
    "training": None,
    **dict.fromkeys(["other", *_CHOICES, *_SIZES], "training"),
}
"""Each option, and the one that it has no effect without."""


class File(NamedTuple):
    path: Path
    content: bytes
    summary: str


def files_to_write(
    table: FactorTable, output: Path, options: Mapping[str, str]
) -> tuple[list[File], list[str]]:
    """The files, and notes on them. Nothing is written here, so a refusal leaves nothing behind."""
    _check(options)
    files, notes = [_vocabulary(output, table, table_file(table))], []
    other = own = _side(output, table)
    if "dummy" in options:
        path, dummy = Path(options["dummy"]), dummy_table(table, options.get("dummy-lemmas"))
        files.append(_vocabulary(path, dummy, checked_file(dummy)))
        other = _side(path, dummy)
    elif "other" in options:
        other = _existing_side(Path(options["other"]))
    if "training" in options:
        path = Path(options["training"])
        sides = [side._replace(path=os.path.relpath(side.path, path.parent)) for side in (own, other)]
        training = _training(sides, options)
        content = yaml.safe_dump(training.config(), sort_keys=False, allow_unicode=True).encode()
        files.append(File(path, content, "options for `marian train --config`"))
        notes = training.notes()
    inputs = [Path(options[key]) for key in ("other", "dummy-lemmas") if key in options]
    paths = [path.resolve() for path in (*(file.path for file in files), *inputs)]
    if len(set(paths)) < len(paths):
        raise TokspecError("one file is named twice. Give each its own name.")
    return files, notes


def dummy_table(table: FactorTable, lemma_file: str | None) -> FactorTable:
    """As many factors as `table` has, on no lemma, so that the two sides' embeddings can be tied."""
    lemmas = table.lemmas
    if lemma_file:
        listed = (lemma for row in readable(read_corpus([lemma_file])) for lemma in tokens_of(row.text))
        lemmas = list(dict.fromkeys([END, UNKNOWN, *listed]))
    group = Group("d", tuple(f"d{number}" for number in range(len(table.places))))
    return FactorTable([group], lemmas, [(False,)] * len(lemmas))


def _check(options: Mapping[str, str]) -> None:
    for key, value in options.items():
        if key not in _NEEDS:
            hint = "Use lemma-dependency." if key == "factor-predictor" else suggestion(key, _NEEDS)
            raise TokspecError(f"fsv has no option {key}. {hint}")
        if value not in _CHOICES.get(key, [value]):
            raise TokspecError(f"{key} cannot be {value}. {suggestion(value, _CHOICES[key])}")
        if not value or (key in _SIZES and not (value.isdecimal() and len(value) < 10 and int(value))):
            raise TokspecError(f"{key} must be {'a whole number above 0' if key in _SIZES else 'a file'}")
        if (needed := _NEEDS[key]) and needed not in options:
            raise TokspecError(f"{key} has no effect without --option {needed}=FILE")
    if options.keys() >= {"dummy", "other"}:
        raise TokspecError("dummy and other both name the other side's vocabulary. Keep one.")


def _training(sides: list[Side], options: Mapping[str, str]) -> Training:
    source, target = sides[::-1] if options.get("side") == "target" else sides
    factors_size, lemma_size = (int(options[key]) if key in options else None for key in _SIZES)
    combine, dependency = options.get("factors-combine", "sum"), options.get("lemma-dependency")
    return Training(
        source, target, options.get("tied") == "true", combine, factors_size, dependency, lemma_size
    )


def _vocabulary(path: Path, table: FactorTable, content: bytes) -> File:
    if path.suffix != ".fsv" and (path.is_file() or not path.exists()):
        raise TokspecError(f"Marian knows a factored vocabulary by its name, so call it {path.stem}.fsv")
    return File(path, content, f"{len(table.lemmas):,} lemmas and {len(table.places):,} factors")


def _side(path: Path, table: FactorTable) -> Side:
    return Side(str(path), len(table.lemmas), len(table.places))


def _existing_side(path: Path) -> Side:
    """Like Marian, this goes by the file's extension."""
    with reading(path):
        content = path.read_bytes()
        if path.suffix in (".yml", ".yaml", ".json"):
            try:
                return Side(str(path), max(map(int, yaml.load(content, yaml.BaseLoader).values())) + 1, None)
            except yaml.YAMLError as error:
                raise ValueError(error) from None
        format_name = {".fsv": "fsv", ".spm": "sentencepiece"}.get(path.suffix, "vocab-txt")
        vocabulary = read_vocabulary(format_name, content)
    if isinstance(vocabulary, FactoredVocabulary):
        return _side(path, vocabulary.table)
    return Side(str(path), len(vocabulary.tokens), None)
