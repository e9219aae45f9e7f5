"""Measures each tokenizer on each file, in one pass over the corpus."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tokspec.corpus.progress import with_progress
from tokspec.corpus.reader import Document, read_corpus, readable
from tokspec.measuring.subjects import Subject
from tokspec.measuring.tally import Measures, Tally
from tokspec_reference.errors import TextError, TokspecError


@dataclass(frozen=True)
class FileMeasures:
    file: str
    lines: int
    characters: int
    bytes: int
    bytes_per_character: float
    results: list[Measures]


def measure(
    subjects: Sequence[Subject],
    paths: Iterable[str | Path],
    field: str | None = None,
    line_ends: bool = False,
) -> list[FileMeasures]:
    # All are opened first, so that a misspelt name is found before the work starts.
    corpora = {str(path): read_corpus([path], field, line_ends=line_ends) for path in paths}
    return [
        _measure_file(subjects, file, with_progress(readable(rows), "Measuring"))
        for file, rows in corpora.items()
    ]


def _measure_file(subjects: Sequence[Subject], file: str, documents: Iterable[Document]) -> FileMeasures:
    tallies = list(map(Tally, subjects))
    lines = characters = size = 0
    for text, _, row in documents:
        if not text:
            continue
        lines, characters, size = lines + 1, characters + len(text), size + len(text.encode())
        for tally in tallies:
            try:
                tally.add(text)
            except TextError as error:
                raise TextError(f"{file}:{row}: {tally.subject.name}: {error}") from None
    if not characters:
        raise TokspecError(f"{file} is empty: it has no text to measure")
    results = [tally.measures(lines, characters) for tally in tallies]
    return FileMeasures(file, lines, characters, size, size / characters, results)
