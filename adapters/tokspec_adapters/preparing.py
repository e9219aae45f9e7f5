"""Chooses an engine's file: the user's own, else the publisher's, else the spec as written."""

from collections.abc import Iterable
from pathlib import Path

from tokspec_adapters.adapter import Job
from tokspec_adapters.importers.formats import identify
from tokspec_adapters.writers import FILE_NAMES, write_as_written
from tokspec_reference.errors import TokspecError
from tokspec_reference.spec import Spec, catalogue, load_spec

OPENAI_ENCODINGS = ("gpt2", "cl100k_base", "o200k_base")


def engine_file(job: Job, format_name: str) -> tuple[Path, str]:
    """A file in the format, and what it is in words."""
    if job.file is not None:
        path = _inside(job.file, format_name) if job.file.is_dir() else job.file
        return path.resolve(), f"your file {path}"
    if published := job.source.published(format_name):
        return published, f"the publisher's {format_name} file"
    path = job.scratch / FILE_NAMES[format_name][0]
    content = job.pinned(format_name) if job.pinned else write_as_written(format_name, job.source.tokenizer)
    path.write_bytes(content)
    return path, "the spec as written"


def choose_format(job: Job, *formats: str) -> str:
    """For an engine that reads several: that of the user's or the publisher's file, else the first."""
    if job.file is None:
        found: Iterable[str] = (name for name in formats if job.source.published(name))
    elif job.file.is_dir():
        files = (file for name in formats for glob in FILE_NAMES[name] for file in job.file.glob(glob))
        found = (identify(file).format for file in files)
    else:
        found = [identify(job.file).format]
    return next((name for name in found if name in formats), formats[0])


def openai_encoding(spec: Spec) -> str | None:
    """The name by which engines know the spec, if it is one of these with its vocabulary."""
    if spec.name not in OPENAI_ENCODINGS:
        return None
    published = load_spec(catalogue()[spec.name])["vocabulary"]["sha256"]
    return spec.name if (spec.get("vocabulary") or {}).get("sha256") == published else None


def _inside(folder: Path, format_name: str) -> Path:
    for name in FILE_NAMES[format_name]:
        for path in sorted(folder.glob(name)):
            return path
    raise TokspecError(f"{folder} has no {' or '.join(FILE_NAMES[format_name])}. Name the file itself.")
