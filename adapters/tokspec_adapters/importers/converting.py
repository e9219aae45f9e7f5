"""Converts one tokenizer file, whatever its format."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from tokspec_adapters.importers import bare_vocabulary, ranks, tokenizer_json
from tokspec_adapters.importers.formats import SELF_RECOGNISING, TokenizerFile, identify, reading
from tokspec_adapters.importers.imported import Imported, file_entry, stated
from tokspec_adapters.importers.model_settings import ModelSettings
from tokspec_adapters.importers.token_table import token_table
from tokspec_adapters.storage import file_sha256
from tokspec_reference.added_tokens import added_tokens
from tokspec_reference.errors import UnsupportedError, VocabularyError
from tokspec_reference.spec import Spec, catalogue
from tokspec_reference.vocabulary.readers import read_vocabulary
from tokspec_reference.vocabulary.tables import Vocabulary

_BARE_FORMATS = ("tiktoken", "vocab-json", "vocab-txt")


@dataclass(frozen=True)
class Hints:
    """What the user adds for a file that holds tokens and no method."""

    like: Spec | None = None
    pattern: str | None = None
    dialect: str = "fancy-regex"


def convert_file(file: TokenizerFile, hints: Hints) -> Imported:
    if file.format == "merges":
        return convert_file(identify(_beside(file.path, "vocab.json", "encoder.json", needed=True)), hints)
    with reading(file.path):
        if hints.pattern is not None and file.format != "tiktoken":
            raise UnsupportedError(f"--pattern is for a ranks file, and this is a {file.format} file")
        if hints.like and file.format not in (*_BARE_FORMATS, "gguf"):
            raise UnsupportedError("it holds its whole method, so --like has nothing to add")
        imported = _bare(file, hints) if file.format in _BARE_FORMATS else _complete(file, hints)
        if "vocabulary" not in imported.fields:
            imported.fields["vocabulary"] = file_entry(file.path, file.format)
        return imported


def _complete(file: TokenizerFile, hints: Hints) -> Imported:
    match file.format:
        case "tokenizer-json":
            return tokenizer_json.convert(file.content)
        case "tekken":
            return ranks.convert_tekken(file.content)
        case "sentencepiece":
            from tokspec_adapters.importers import sentencepiece_model  # Only these two need protobuf.

            return sentencepiece_model.convert(file.content)
        case "gguf":
            from tokspec_adapters.importers import gguf_file

            return gguf_file.convert(file.path, hints.like)
        case "spec":
            raise UnsupportedError("it is a spec already")
    fields = import_module(f"{__package__}.{SELF_RECOGNISING[file.format]}").spec_fields(file.path)
    fields["vocabulary"] = fields.get("vocabulary", {}) | file_entry(file.path, file.format)
    return Imported(fields)


def _bare(file: TokenizerFile, hints: Hints) -> Imported:
    merges = _beside(file.path, "merges.txt", "vocab.bpe") if file.format == "vocab-json" else None
    has_merges = merges is not None and merges.is_file()
    vocabulary = read_vocabulary(
        file.format, file.path.read_bytes(), merges.read_bytes() if merges and has_merges else None
    )
    if hints.like:
        imported = _like(hints.like, vocabulary, file)
    elif file.format == "tiktoken":
        if hints.pattern is None:
            raise UnsupportedError(_ask_for_pattern(file.path))
        imported = Imported(
            ranks.with_pattern(hints.pattern, hints.dialect), ["Ranks hold no special tokens."]
        )
    else:
        convert = bare_vocabulary.byte_pairs if has_merges else bare_vocabulary.letters
        convert = bare_vocabulary.word_pieces if file.format == "vocab-txt" else convert
        imported = convert(vocabulary, ModelSettings(file.path.parent))
    imported.fields["vocabulary"] = file_entry(file.path, file.format)
    if merges and has_merges:
        imported.fields["vocabulary"]["merges"] = file_entry(merges)
    return imported


def _beside(path: Path, usual: str, older: str, needed: bool = False) -> Path:
    """A companion file. Trainers put the same prefix on both names, as in `my-vocab.json`."""
    prefix = path.name.removesuffix("vocab.json").removesuffix("merges.txt")
    candidates = [path.with_name(name) for name in (prefix + usual, usual, older)]
    found = next((candidate for candidate in candidates if candidate.is_file()), candidates[1])
    if needed and not found.is_file():
        raise VocabularyError(f"{path}: a merge list has no ids. Put its {usual} beside it.")
    return found


def _ask_for_pattern(path: Path) -> str:
    digest = file_sha256(path)
    known = next((name for name, spec in catalogue().items() if digest in spec.read_text("utf-8")), None)
    message = "ranks hold no pattern. Run `tokspec import` with --like SPEC, or --pattern P --dialect ENGINE."
    return f"{message} This file is the catalogue's: --like {known}." if known else message


def _like(like: Spec, vocabulary: Vocabulary, file: TokenizerFile) -> Imported:
    """Another spec's method over this vocabulary. Its ids for special tokens need not hold here."""
    left_out = ("name", "description", "vocabulary", "published", "fit", "special_tokens", "added_tokens")
    fields = {key: value for key, value in like.written.items() if key not in left_out}
    if file.format == "tiktoken":
        fields["model"] = ranks.MODEL
    if "model" not in fields:
        raise UnsupportedError(f"{like.name} has no model, so it cannot be the --like of this file")
    if (fields.get("authority", {}).get("engine") == "tiktoken") != (file.format == "tiktoken"):
        fields.pop("authority", None)
    new_ids, lost = {}, []
    tokens = added_tokens(like)
    for token in tokens:
        if token.text in vocabulary.ids or token.id not in vocabulary.tokens:
            new_ids[token.id] = vocabulary.ids.get(token.text, token.id)
        else:
            lost.append(token.text)
    for field, special in (("special_tokens", True), ("added_tokens", False)):
        kept = (t for t in tokens if t.special == special and t.id in new_ids)
        fields |= stated(**{field: token_table((t.text, new_ids[t.id], t.options) for t in kept)})
    if "frame" in fields:
        fields["frame"] = {
            side: [new_ids[n] for n in ids if n in new_ids] for side, ids in fields["frame"].items()
        }
    if (unknown := fields["model"].get("unknown")) in new_ids:
        fields["model"] = fields["model"] | {"unknown": new_ids[unknown]}
    notes = [f"Special tokens and the frame are those of {like.name}."] if new_ids else []
    if lost:
        notes.append(
            f"{len(lost)} of {like.name}'s tokens, such as {lost[0]!r}, are left out: their ids are taken."
        )
    return Imported(fields, notes)
