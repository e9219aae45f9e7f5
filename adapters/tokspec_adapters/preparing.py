"""Chooses an engine's file: the user's own, else the publisher's, else the spec as written."""

from pathlib import Path

from tokspec_adapters.adapter import Job
from tokspec_adapters.writers import FILE_NAMES, write_as_written
from tokspec_reference.errors import TokspecError


def engine_file(job: Job, format_name: str) -> tuple[Path, str]:
    """A file in the format, and what it is in words."""
    if job.file is not None:
        path = _inside(job.file, format_name) if job.file.is_dir() else job.file
        return path.resolve(), f"your file {path}"
    if published := job.source.published(format_name):
        return published, f"the publisher's {format_name} file"
    path = job.scratch / FILE_NAMES[format_name][0]
    path.write_bytes(write_as_written(format_name, job.source.tokenizer))
    return path, "the spec as written"


def _inside(folder: Path, format_name: str) -> Path:
    for name in FILE_NAMES[format_name]:
        for path in sorted(folder.glob(name)):
            return path
    raise TokspecError(f"{folder} has no {' or '.join(FILE_NAMES[format_name])}. Name the file itself.")
