"""Finds a file by its SHA-256: beside the spec, on TOKSPEC_VOCAB_PATH, in the cache; else downloads it."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from tokspec_adapters.storage import MAX_FILE_BYTES, cache_folder, file_sha256
from tokspec_reference.documents import FieldPath
from tokspec_reference.errors import VocabularyError
from tokspec_reference.spec import Spec

MAX_UNNAMED_BYTES = 200_000_000
"""A larger file is hashed only if the spec gives its name or size: model weights often lie alongside."""
KEEP_LINE_ENDS = "If git changed them, mark the file `-text` in .gitattributes"


def is_offline() -> bool:
    return os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE")


def locate(spec: Spec, path: FieldPath, *, offline: bool) -> Path:
    entry: Mapping[str, Any] = reduce(getitem, path, spec.fields)  # type: ignore[arg-type]
    cached = cache_folder("vocabularies") / entry["sha256"]
    named = [file for folder in spec.folders if os.path.isfile(file := folder / entry.get("file", ""))]
    if named and named[0].stat().st_size > MAX_FILE_BYTES and entry.get("format") != "gguf":
        raise spec.error((*path, "file"), f"{named[0]} is larger than {MAX_FILE_BYTES:,} bytes")
    if named and file_sha256(named[0]) != entry["sha256"] and len(spec.folders) == 1:
        raise _wrong_hash(spec, path, named[0], entry["sha256"])
    for candidate in (*named, *_candidates(spec, entry), cached):
        if candidate.is_file() and file_sha256(candidate) == entry["sha256"]:
            return candidate
    if named:
        raise _wrong_hash(spec, path, named[0], entry["sha256"])
    problems = []
    for address in entry.get("from", ()):
        if offline or is_offline():
            problems.append(f"{address} was not tried, because this run is offline")
            continue
        from tokspec.sources.download import download

        try:
            return download(address, cached)
        except VocabularyError as error:
            problems.append(f"{address}: {error}")
    what = entry.get("file") or f"the {entry.get('format', 'merges')} file"
    supply = "Put a copy, under any name, beside the spec or in a folder listed in TOKSPEC_VOCAB_PATH."
    where = str(spec.error((*path, "sha256"), f"{what} with SHA-256 {entry['sha256']} was not found."))
    raise VocabularyError("\n  ".join([where, *problems, supply]))


def has_other_line_ends(file: Path, sha256: str) -> bool:
    """Whether the file would have that hash with LF, or with CRLF."""
    if not file.is_file() or file.stat().st_size > MAX_UNNAMED_BYTES:
        return False
    with_lf = file.read_bytes().replace(b"\r\n", b"\n")
    return any(
        hashlib.sha256(form).hexdigest() == sha256 for form in (with_lf, with_lf.replace(b"\n", b"\r\n"))
    )


def _wrong_hash(spec: Spec, path: FieldPath, file: Path, wanted: str) -> Exception:
    fix = "If the file was meant to change, write that hash here; otherwise restore the file."
    if has_other_line_ends(file, wanted):
        fix = f"Only its line ends differ. {KEEP_LINE_ENDS}, and check it out again."
    return spec.error((*path, "sha256"), f"wrong hash: {file} has {file_sha256(file)}. {fix}")


def _candidates(spec: Spec, entry: Mapping[str, Any]) -> Iterator[Path]:
    listed = [Path(name) for name in os.environ.get("TOKSPEC_VOCAB_PATH", "").split(os.pathsep) if name]
    for folder in (*spec.folders, *listed):
        for file in sorted(folder.glob("*")):
            size = file.stat().st_size if file.is_file() and os.access(file, os.R_OK) else -1
            if size == entry["size"] if "size" in entry else 0 < size <= MAX_UNNAMED_BYTES:
                yield file
