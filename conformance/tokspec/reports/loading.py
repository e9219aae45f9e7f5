"""What a report keeps of how an engine was loaded, so that a finding can be reproduced later."""

import json
from pathlib import Path
from typing import Any

from tokspec_adapters.session import Session
from tokspec_adapters.storage import file_sha256

MAX_OPTION_LENGTH = 100_000
"""A longer option is a whole table, which no snippet would print."""


def loading_of(session: Session) -> dict[str, Any]:
    """See `loading` in report.schema.json."""
    source, engine, loading = session.source, session.engine, session.loading
    kept: dict[str, Any] = {"catalogue": source.is_from_catalogue, "overrides": dict(source.overrides or {})}
    if not engine.adapter or not loading:
        return kept
    options = {name: json.dumps(value, default=str) for name, value in loading.options.items()}
    return kept | {
        "adapter": engine.adapter.name,
        "files": {name: path.name for name, path in loading.files.items()},
        "origins": {name: _origin(session, path) for name, path in loading.files.items()},
        "options": {
            name: json.loads(text) for name, text in options.items() if len(text) <= MAX_OPTION_LENGTH
        },
    }


def _origin(session: Session, path: Path) -> dict[str, str]:
    """Empty for a file that only tokspec can supply."""
    own, spec = session.engine.file, session.source.spec
    if own and path.resolve() == own.resolve():
        return {"path": str(own)}
    for entry in filter(None, [spec.get("vocabulary"), *spec["published"]]):
        if entry.get("from") and path.is_file() and file_sha256(path) == entry["sha256"]:
            return {"from": entry["from"][0], "sha256": entry["sha256"]}
    return {}
