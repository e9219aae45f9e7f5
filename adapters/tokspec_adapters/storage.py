"""The user's cache, hashes of files, and writing that never leaves half a file."""

import contextlib
import hashlib
import os
from functools import lru_cache
from pathlib import Path
from typing import Any
from uuid import uuid4

import orjson
from platformdirs import user_cache_path

from tokspec_reference.errors import TokspecError

MAX_FILE_BYTES = 500_000_000
"""For a vocabulary or a tokenizer file."""
MAX_CACHE_ENTRIES = 60
"""Of each kind. The oldest go first."""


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
        reason = f"{error.filename} is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise TokspecError(f"cannot write {path}: {reason}") from None
    finally:
        if unfinished.exists():
            unfinished.unlink()


class CacheEntry:
    """JSON data in the cache. The file is named for its key, and starts with a hash that shows damage."""

    def __init__(self, kind: str, key: Any) -> None:
        self._path = cache_folder(kind) / hashlib.sha256(orjson.dumps(key)).hexdigest()

    def read(self) -> Any:
        """None if it is missing or damaged."""
        with contextlib.suppress(OSError):
            content = self._path.read_bytes()
            if content[:32] == self._digest(content[32:]):
                return orjson.loads(content[32:])
        return None

    def write(self, data: Any) -> None:
        # A cache that cannot be written only costs time.
        with contextlib.suppress(TokspecError, OSError, orjson.JSONEncodeError):
            body = orjson.dumps(data)
            write_atomically(self._path, self._digest(body) + body)
            entries = sorted(self._path.parent.glob("[0-9a-f]*"), key=lambda file: file.stat().st_mtime)
            for old in entries[:-MAX_CACHE_ENTRIES]:
                old.unlink()

    def remove(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()

    def _digest(self, body: bytes) -> bytes:
        return hashlib.sha256(self._path.name.encode() + body).digest()
