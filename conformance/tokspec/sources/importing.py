"""A tokenizer file, a model's folder or `hf:ORG/NAME`, as a spec."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from tokspec.reports.visible import inert
from tokspec.sources.hub import fetch_snapshot
from tokspec_adapters.importers.converting import Hints, convert_file
from tokspec_adapters.importers.folder import convert_folder
from tokspec_adapters.importers.formats import identify
from tokspec_adapters.importers.imported import Imported
from tokspec_adapters.storage import cache_folder, write_atomically
from tokspec_reference.documents import copied
from tokspec_reference.errors import TokspecError
from tokspec_reference.overriding import FORMAT_VERSION
from tokspec_reference.spec import Fields, Spec, load_spec, spec_from_fields

_COMMON_STEMS = ("tokenizer", "vocab", "merges", "spiece", "sentencepiece.bpe", "encoder")
_NO_FRAME = (
    "A SentencePiece model does not say what goes around a text, so the mode framed adds nothing. "
    "Give the ids that the model expects, as in --set 'frame.before=[1]'."
)


def import_spec(name: str, *, offline: bool = False) -> Spec:
    """The spec of anything that `import` reads, or of a spec file under any name. Notes go to stderr."""
    if not name.startswith("hf:") and Path(name).is_file():
        if (file := identify(Path(name))).format == "spec":
            return load_spec(file.path)
        imported = _named(convert_file(file, Hints()), file.path)
    else:
        imported = import_tokenizer(name, Hints(), offline=offline)
    spec = _spec_in(Path(imported.fields["vocabulary"].get("file", "")).parent, imported.fields)
    print_notes(name, imported.notes, spec)
    return spec


def import_tokenizer(name: str, hints: Hints, *, offline: bool = False) -> Imported:
    snapshot = fetch_snapshot(name, offline) if name.startswith("hf:") else None
    path = snapshot.path if snapshot else Path(name)
    imported = _named(
        convert_folder(path, hints) if path.is_dir() else convert_file(identify(path), hints), path
    )
    if snapshot:
        imported.fields["name"] = snapshot.repository.partition("/")[2]
        for entry in _file_entries(imported.fields):
            if (file := Path(entry["file"])).is_relative_to(snapshot.root):
                entry["from"] = [snapshot.address(file)]
                del entry["file"]
                if not (cached := cache_folder("vocabularies") / entry["sha256"]).exists():
                    write_atomically(cached, file.read_bytes())
    return imported


def movable_spec(imported: Imported, output: Path | None) -> Spec:
    """The spec to write to `output`. Tables that were copied out of a GGUF are put beside it."""
    inputs = [Path(entry["file"]).resolve() for entry in _file_entries(imported.fields) if "file" in entry]
    if output and output.resolve() in inputs:
        raise TokspecError(f"{output} is one of the tokenizer's own files. Give the spec another name.")
    entry = imported.fields["vocabulary"]
    if output and imported.fields["name"] == Path.cwd().name and output.stem not in (*_COMMON_STEMS, "spec"):
        imported.fields["name"] = output.stem  # Better than the name of wherever the user happens to be.
    if (file := Path(entry.get("file", ""))).name == entry["sha256"]:
        del entry["file"]
        if output:
            beside = output.with_name(f"{output.stem}.{entry['sha256'][:8]}.vocabulary.json")
            write_atomically(beside, file.read_bytes())
            entry["file"] = str(beside)
    return _spec_in(output.resolve().parent if output else Path(), imported.fields)


def print_notes(name: str, notes: list[str], spec: Spec) -> None:
    lacks_frame = spec["vocabulary"]["format"] == "sentencepiece" and "frame" not in spec.written
    for note in [*notes, *[_NO_FRAME] * lacks_frame]:
        print(inert(f"note: {name}: {note}"), file=sys.stderr)


def _spec_in(folder: Path, fields: Fields) -> Spec:
    fields = copied(fields)
    for entry in _file_entries(fields):
        if "file" in entry:
            # The file itself is not resolved: in the Hub's cache it is a link to a nameless blob.
            file = Path(entry["file"]).parent.resolve() / Path(entry["file"]).name
            entry["file"] = Path(os.path.relpath(file, folder.resolve())).as_posix()
    return spec_from_fields(fields, folder.resolve())


def _file_entries(fields: Fields) -> Iterator[Fields]:
    vocabulary = fields["vocabulary"]
    yield from filter(None, [vocabulary, vocabulary.get("merges"), *fields.get("published", ())])


def _named(imported: Imported, path: Path) -> Imported:
    path = Path(os.path.abspath(path))
    stem = path.name if path.is_dir() else path.stem.removesuffix(".tokenizer").removesuffix(".spm")
    name = path.parent.name if stem in _COMMON_STEMS else stem
    imported.fields |= {"tokspec": FORMAT_VERSION, "name": name or "tokenizer"}
    return imported
