"""`export --to fsv`: the vocabulary and, if asked, the other side's and Marian's training options."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from tokspec.factoring.export_files import File, files_to_write
from tokspec.sources.specs import source_of
from tokspec_adapters.source import Source
from tokspec_adapters.storage import write_atomically
from tokspec_adapters.writers.fsv_file import factor_table
from tokspec_reference.errors import TokspecError


def export(
    source: Source, output: Path, *, force: bool, engines: Sequence[str], options: Mapping[str, str]
) -> list[str]:
    """Returns lines to tell the user."""
    files, notes = files_to_write(factor_table(source.tokenizer), output, options)
    for file in files:
        if file.path.is_dir() or (file.path.is_file() and not force):
            raise TokspecError(f"{file.path} exists. Choose another name, or pass --force to replace a file.")
    notes += _tried(source, files[0], engines)
    for file in files:
        write_atomically(file.path, file.content)
    return [*(f"Wrote {file.path}: {file.summary}." for file in files), *notes]


def _tried(source: Source, vocabulary: File, engines: Sequence[str]) -> list[str]:
    """Runs the engines on factored text, which is all that the file is for."""
    from tokspec.exporting.trying import engines_to_try, try_engines

    factored = source_of(source.spec.changed({"factors.input": "factored"}), offline=True)
    with TemporaryDirectory(prefix="tokspec-") as folder:
        (path := Path(folder) / vocabulary.path.name).write_bytes(vocabulary.content)
        outcome = try_engines(factored, engines_to_try(engines, "marian"), path, named=bool(engines))
    if outcome.divergences:
        raise TokspecError(
            "\n".join(["The file failed its test, so nothing was written.", *outcome.divergences])
        )
    return outcome.notes
