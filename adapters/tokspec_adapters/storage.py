"""The user's cache, hashes of files, and writing that never leaves half a file."""

import hashlib
import os
from functools import lru_cache
from pathlib import Path
from uuid import uuid4

from platformdirs import user_cache_path

from tokspec_reference.errors import TokspecError


def cache_folder(kind: str) -> Path:
    """Not made here: whoever writes to it makes it."""
    return Path(os.environ.get("TOKSPEC_CACHE") or user_cache_path("tokspec")) / kind


def file_sha256(path: Path) -> str:
    status = path.stat()
    return _sha256(path.resolve(), status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=256)
def _sha256(path: Path, *_unchanged_while: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_atomically(path: Path, content: bytes | str, *, overwrite: bool = True) -> None:
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    if path.exists() and not path.is_file() and not path.is_dir():
        path.write_bytes(data)  # A device or a pipe, such as /dev/stdout, must not be replaced.
        return
    if path.exists() and not overwrite:
        raise TokspecError(f"{path} exists. Choose another name, or pass --force to replace it.")
    target = path.resolve()
    unfinished = target.with_name(f".{uuid4().hex}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        unfinished.write_bytes(data)
        unfinished.replace(target)
    except OSError as error:
        raise TokspecError(f"cannot write {path}: {error.strerror}") from None
    finally:
        if unfinished.exists():
            unfinished.unlink()
