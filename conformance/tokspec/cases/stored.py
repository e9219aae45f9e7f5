"""Keeps built suites between runs. Only the reference's work is kept, never an engine's answers."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import tokspec
import tokspec_reference
import tokspec_spec
from tokspec.cases.model import CaseGroup, Suite
from tokspec_adapters.storage import CacheEntry


def stored_suite(key: Any, build: Callable[[], Suite]) -> Suite:
    entry = CacheEntry("suites", [key, code_fingerprint()])
    if fields := entry.read():
        return Suite([CaseGroup(**group) for group in fields["groups"]], fields["coverage"])
    suite = build()
    entry.write(suite)
    return suite


@cache
def code_fingerprint() -> str:
    """Changes with the code and data that cases and expected answers come from."""
    digest, product = hashlib.sha256(), Path(tokspec.__path__[0])
    for folder in (
        product / "cases",
        product / "automata",
        Path(tokspec_reference.__path__[0]),
        tokspec_spec.ROOT,
    ):
        for file in sorted(folder.rglob("*")):
            if file.suffix in (".py", ".json", ".yaml"):
                digest.update(file.read_bytes())
    return digest.hexdigest()
