"""`explain --save-files`: the files that an engine was given, for a bug report."""

from pathlib import Path

from tokspec.reports.reproducing import saved_name
from tokspec_adapters.importers.folder import COMPANIONS, NAME_PATTERNS
from tokspec_adapters.session import Session
from tokspec_adapters.storage import write_atomically
from tokspec_reference.errors import TokspecError


def save_files(session: Session, folder: Path) -> list[Path]:
    """Never replaces a file that holds something else."""
    contents = {}
    for format_name, path in (session.loading.files if session.loading else {}).items():
        for file in filter(Path.is_file, _tokenizer_files(path) if path.is_dir() else [path]):
            contents[folder / saved_name(format_name) / file.relative_to(path)] = file.read_bytes()
    if not contents:
        raise TokspecError(f"{session.engine.label} is given no file, so there is none to save")
    for target, content in contents.items():
        if target.exists() and target.read_bytes() != content:
            raise TokspecError(f"{target} exists, and holds something else. Choose another folder.")
    for target, content in contents.items():
        write_atomically(target, content)
    return list(contents)


def _tokenizer_files(folder: Path) -> list[Path]:
    """A model's folder also holds its weights."""
    found = {file for pattern in (*NAME_PATTERNS, *COMPANIONS) for file in folder.glob(pattern)}
    return sorted(file for file in found if file.suffix != ".gguf")
