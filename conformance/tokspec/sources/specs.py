"""What SPEC means: a catalogue name, a YAML file, or a tokenizer that `import` can read."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from tokspec.sources.files import locate
from tokspec_adapters.source import Source
from tokspec_reference.errors import TokspecError, suggestion
from tokspec_reference.spec import Spec, catalogue, load_spec


def open_source(
    name: str | Path, overrides: Mapping[str, Any] | None = None, *, offline: bool = False
) -> Source:
    is_listed = isinstance(name, str) and name in catalogue()
    spec = load_spec(catalogue()[str(name)]) if is_listed else _outside_catalogue(str(name), offline)
    return source_of(spec.changed(overrides) if overrides else spec, offline, is_listed, overrides)


def source_of(
    spec: Spec, offline: bool = False, is_listed: bool = False, overrides: Mapping[str, Any] | None = None
) -> Source:
    return Source(spec, partial(locate, offline=offline), is_listed, overrides)


def is_embedded(spec: Spec) -> bool:
    """Whether it runs as it is, with nothing to download or learn."""
    entry = spec.get("vocabulary")
    return "from" not in entry if entry else not (spec.get("model") and spec.get("fit") is not None)


def _outside_catalogue(name: str, offline: bool) -> Spec:
    path = Path(name)
    if not name.startswith("hf:") and not path.exists():
        raise TokspecError(f"{name} is no file and is not in the catalogue. {suggestion(name, catalogue())}")
    if path.suffix.lower() in (".yaml", ".yml") and not path.is_dir():
        return load_spec(path)
    from tokspec.sources.importing import import_spec

    return import_spec(name, offline=offline)
