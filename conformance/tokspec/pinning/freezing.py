"""Freezes a spec into a lock, with the hashes of the user's files, and brings it back."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from tokspec.pinning.companion import Companion
from tokspec.pinning.lockfile import Entry, Lock, as_read
from tokspec.pinning.naming import relative, source_path
from tokspec.sources.files import KEEP_LINE_ENDS, has_other_line_ends
from tokspec.sources.specs import open_source, source_of
from tokspec_adapters.source import Source
from tokspec_adapters.spec_writer import spec_yaml
from tokspec_adapters.storage import cache_folder, file_sha256, write_atomically
from tokspec_reference.documents import Document, copied
from tokspec_reference.errors import TokspecError
from tokspec_reference.spec import Fields, Spec
from tokspec_spec import CATALOGUE

_MAX_LINES = 40
# A model's folder also holds weights and a README, which may change freely.
_TOKENIZER_FILES = (
    *("*tokenizer*.json", "tekken.json", "special_tokens_map.json", "added_tokens.json", "encoder.json"),
    *("*vocab.json", "*vocab.txt", "*merges.txt", "vocab.bpe", "*.model", "*.spm", "*.tiktoken"),
    *("*.fsv", "*.codes", "codes*"),
)


def freeze(spec: Spec, name: str, overrides: Mapping[str, Any], folder: Path) -> tuple[Entry, Companion]:
    """An entry and a companion with no engine in them yet."""
    fields, companion, files = copied(spec.written), Companion(), []
    for named in _file_entries(fields):
        places = (place / named["file"] for place in spec.folders if "file" in named)
        file = next((place.parent.resolve() / place.name for place in places if place.is_file()), None)
        if file and file.parent == CATALOGUE.resolve():
            companion.embedded[named["sha256"]] = file.read_bytes().decode()
        elif file and file.parent != cache_folder("vocabularies").resolve():
            named["file"] = relative(file, folder)
            files.append(file)
        else:
            named.pop("file", None)
    for key in ("special_tokens", "added_tokens", "normalize", "factors"):
        if key in fields and spec_yaml({key: fields[key]}).count("\n") > _MAX_LINES:
            companion.tables[key] = fields.pop(key)
    entry = {
        "source": name,
        "set": dict(sorted(overrides.items())),
        "spec": fields,
        "in_companion": list(companion.tables),
        "files": file_hashes([*files, *_imported_from(name, folder)], folder),
    }
    return as_read({key: value for key, value in entry.items() if value}), companion


def thaw(lock: Lock, entry: Entry, companion: Companion, offline: bool) -> tuple[Source, list[str]]:
    """The frozen spec, and how the user's files have changed. An edited file is what the engine is given."""
    fields, folder = copied(entry["spec"]) | companion.tables, lock.folder
    origin, imported = source_path(entry["source"], folder), _imported_from(entry["source"], folder)
    folders = (folder, *([origin.parent] if origin else []), CATALOGUE)
    spec = Spec(Document(fields, f"{lock.path}, the spec of {entry['source']}"), folders)
    pinned = entry.get("files", {})
    for missing in (path for path in imported if not path.exists()):
        raise TokspecError(f"{missing}, which {lock.path} pins, does not exist")
    now = file_hashes([*(folder / name for name in pinned), *imported], folder)
    for named in _file_entries(fields):
        if (text := companion.embedded.get(named["sha256"])) is not None:
            _keep_available(named, text)
        elif named.get("file") in now:
            named |= {"sha256": now[named["file"]], "size": (folder / named["file"]).stat().st_size}
    if imported and "file" not in (fields.get("vocabulary") or {}):
        # Its tables were copied out of the file into the cache, which this machine may not have.
        fields["vocabulary"] = open_source(imported[0], offline=offline).spec.written["vocabulary"]
    source = source_of(Spec(Document(fields, spec.name), folders, trusted=True), offline)
    return source, file_changes(pinned, now, folder)


def has_moved_on(lock: Lock, entry: Entry, companion: Companion) -> bool:
    """Whether the spec's YAML says something else today."""
    name, overrides = entry["source"], entry.get("set", {})
    if name.startswith("hf:") or _imported_from(name, lock.folder):
        return False
    try:
        spec = open_source(source_path(name, lock.folder) or name, overrides, offline=True).spec
    except TokspecError:
        return True
    today, beside = freeze(spec, name, overrides, lock.folder)
    return bool(today["spec"] | beside.tables != entry["spec"] | companion.tables)


def file_hashes(paths: Iterable[Path], folder: Path) -> dict[str, str]:
    """Of a folder, the files that a tokenizer is made from."""
    files = (
        file
        for path in paths
        for file in ([f for name in _TOKENIZER_FILES for f in path.glob(name)] if path.is_dir() else [path])
    )
    return dict(sorted((relative(file, folder), file_sha256(file)) for file in files if file.is_file()))


def file_changes(pinned: dict[str, str], now: dict[str, str], folder: Path) -> list[str]:
    def change(name: str) -> str:
        if name not in pinned or name not in now:
            return "was added" if name in now else "was removed"
        if has_other_line_ends(folder / name, pinned[name]):
            return f"has other line ends. {KEEP_LINE_ENDS}"
        return "was edited"

    return [f"{name} {change(name)}" for name in sorted(pinned | now) if pinned.get(name) != now.get(name)]


def _imported_from(name: str, folder: Path) -> list[Path]:
    path = source_path(name, folder)
    return [path] if path and (path.is_dir() or path.suffix.lower() not in (".yaml", ".yml")) else []


def _keep_available(named: Fields, text: str) -> None:
    shipped, cached = CATALOGUE / named.get("file", ""), cache_folder("vocabularies") / named["sha256"]
    if not any(file.is_file() and file_sha256(file) == named["sha256"] for file in (shipped, cached)):
        write_atomically(cached, text)


def _file_entries(fields: Fields) -> Iterator[Fields]:
    vocabulary = fields.get("vocabulary") or {}
    yield from filter(None, [vocabulary, vocabulary.get("merges"), *fields.get("published", ())])
