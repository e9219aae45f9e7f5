"""Keeps built suites between runs. Only the reference's work is kept, never an engine's answers."""

import contextlib
import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import orjson

import tokspec
import tokspec_reference
import tokspec_spec
from tokspec.cases.model import CaseGroup, Suite
from tokspec_adapters.storage import cache_folder, write_atomically
from tokspec_reference.errors import TokspecError

MAX_SUITES = 40


def stored_suite(key: Any, build: Callable[[], Suite]) -> Suite:
    """The file is named for all that the suite depends on, and starts with a hash that shows damage."""
    name = hashlib.sha256(orjson.dumps([key, _code_fingerprint()])).hexdigest()
    path = cache_folder("suites") / name
    with contextlib.suppress(OSError):
        content = path.read_bytes()
        if content[:32] == _digest(name, content[32:]):
            fields = orjson.loads(content[32:])
            return Suite([CaseGroup(**group) for group in fields["groups"]], fields["coverage"])
    suite = build()
    body = orjson.dumps(suite)
    with contextlib.suppress(TokspecError, OSError):  # A cache that cannot be written only costs time.
        write_atomically(path, _digest(name, body) + body)
        for old in sorted(path.parent.glob("[0-9a-f]*"), key=lambda file: file.stat().st_mtime)[:-MAX_SUITES]:
            old.unlink()
    return suite


def _digest(name: str, body: bytes) -> bytes:
    return hashlib.sha256(name.encode() + body).digest()


@cache
def _code_fingerprint() -> str:
    digest, product = hashlib.sha256(), Path(tokspec.__path__[0])
    for folder in (
        product / "cases",
        product / "automata",
        *tokspec_reference.__path__,
        *tokspec_spec.__path__,
    ):
        for file in sorted(Path(folder).rglob("*")):
            if file.suffix in (".py", ".json", ".yaml"):
                digest.update(file.read_bytes())
    return digest.hexdigest()
