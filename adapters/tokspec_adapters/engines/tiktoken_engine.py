"""tiktoken. A ranks file holds no pattern and no special tokens, so those go beside it."""

import json
from pathlib import Path
from typing import Any

from tokspec_adapters.adapter import Adapter, Job, Loading, python_worker
from tokspec_adapters.preparing import engine_file
from tokspec_adapters.writers.tiktoken_file import settings, settings_path
from tokspec_reference.errors import TokspecError


def prepare(job: Job) -> Loading:
    if job.file is None:
        options = settings(job.source.spec)  # First, so that a refusal costs no download.
        path, given = engine_file(job, "tiktoken")
        return Loading(given, {"tiktoken": path}, options)
    path, given = engine_file(job, "tiktoken")
    # The ranks may be a link into a cache, with the settings beside the link.
    beside = settings_path(path if job.file.is_dir() else job.file)
    if beside.is_file():
        return Loading(f"{given}, with {beside.name}", {"tiktoken": path}, _read_settings(beside))
    return Loading(f"{given}, with the spec's pattern", {"tiktoken": path}, settings(job.source.spec))


def _read_settings(path: Path) -> dict[str, Any]:
    try:
        options = {"special_tokens": {}, "always_allowed": []} | json.loads(path.read_bytes())
    except (ValueError, TypeError, RecursionError) as error:
        raise TokspecError(f"{path} is not a JSON object: {error}") from None
    match options:
        case {"pattern": str(), "special_tokens": dict(ids), "always_allowed": list(always), **others} if (
            not others
            and all(type(number) is int and number >= 0 for number in ids.values())
            and all(isinstance(text, str) and text in ids for text in always)
        ):
            return dict(options)
    raise TokspecError(
        f'{path} must hold "pattern", and may hold "special_tokens" (each text with its id) '
        'and "always_allowed" (a list of those texts).'
    )


_WORKER = python_worker("tokspec_adapters.workers.tiktoken_worker")
ADAPTERS = [Adapter("tiktoken", _WORKER, prepare, package="tiktoken", by_default=True)]
