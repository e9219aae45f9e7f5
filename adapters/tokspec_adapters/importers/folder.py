"""A model's folder: follows one of its files, and says where the others disagree with it."""

from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from tokspec_adapters.importers import model_settings
from tokspec_adapters.importers.contradictions import settings_notes, table_note
from tokspec_adapters.importers.converting import Hints, convert_file
from tokspec_adapters.importers.formats import FORMAT_NAMES, TokenizerFile, identify, reading
from tokspec_adapters.importers.imported import Imported, file_entry, stated
from tokspec_adapters.importers.model_settings import ModelSettings
from tokspec_reference.errors import VocabularyError
from tokspec_reference.spec import Fields

NAME_PATTERNS = (
    *("*tokenizer.json", "tekken*.json", "*.model", "*.model.v*", "*.spm", "*.tiktoken"),
    *("*vocab.json", "encoder.json", "*vocab.txt", "*.gguf", "*.fsv", "*.codes"),
)
"""The files worth a look, since a folder may hold gigabytes of others."""
COMPANIONS = ("*merges.txt", "vocab.bpe", *model_settings.FILE_NAMES)

# Those that hold more of the method come first.
_PREFERENCE = (
    *("tokenizer-json", "tekken", "sentencepiece", "gguf", "fsv"),
    *("vocab-json", "vocab-txt", "tiktoken", "subword-nmt"),
)
_ENGINES_READ = ("sentencepiece", "tiktoken")


def convert_folder(folder: Path, hints: Hints) -> Imported:
    followed, *others = _tokenizer_files(folder)
    if rivals := [file for file in others if file.format == followed.format and not _is_twin(file, followed)]:
        names = ", ".join(file.path.name for file in (followed, *rivals))
        raise VocabularyError(f"{folder} holds several tokenizers: {names}. Name one of them.")
    imported, settings = convert_file(followed, hints), ModelSettings(folder)
    others = [file for file in others if file.format not in ("gguf", followed.format)]
    with reading(folder):
        if followed.format == "sentencepiece":
            imported.fields |= stated(frame=_frame(settings, imported.fields["special_tokens"]))
        imported.notes += filter(None, (table_note(followed, other) for other in others))
        if followed.format not in ("vocab-json", "vocab-txt"):
            imported.notes += settings_notes(followed.path.name, imported.fields, settings)
    if published := [file_entry(file.path, file.format) for file in others if file.format in _ENGINES_READ]:
        imported.fields["published"] = published
    return imported


def _tokenizer_files(folder: Path) -> list[TokenizerFile]:
    files = []
    for path in sorted(folder.iterdir(), key=lambda path: (len(path.name), path.name)):
        if path.name in ("tokenizer.json", "tekken.json", "tokenizer.model"):
            files.append(identify(path))  # If one of these is damaged, falling back would hide it.
        elif any(fnmatch(path.name, pattern) for pattern in NAME_PATTERNS):
            with suppress(VocabularyError):
                files.append(identify(path))
    if not (files := [file for file in files if file.format in _PREFERENCE]):
        raise VocabularyError(f"{folder} holds no tokenizer. tokspec reads {FORMAT_NAMES}.")
    return sorted(files, key=lambda file: _PREFERENCE.index(file.format))


def _is_twin(file: TokenizerFile, followed: TokenizerFile) -> bool:
    is_usual = followed.path.name == "tokenizer.json"
    return is_usual or (file.content is not None and file.content == followed.content)


def _frame(settings: ModelSettings, special: Fields) -> Fields:
    frame = {}
    for side, role, usual in (("before", "bos", "<s>"), ("after", "eos", "</s>")):
        if settings.get(f"add_{role}_token") and (text := settings.role(role, usual)) in special:
            frame[side] = [special[text]]
    return frame
