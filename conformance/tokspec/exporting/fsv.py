"""`export --to fsv`: the vocabulary and, if asked, the other side's and Marian's training options."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tokspec.factoring.export_files import files_to_write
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
        if file.path.is_file() and not force:
            raise TokspecError(f"{file.path} exists. Choose another name, or pass --force to replace it.")
    for file in files:
        write_atomically(file.path, file.content)
    return [*(f"Wrote {file.path}: {file.summary}." for file in files), *notes]
