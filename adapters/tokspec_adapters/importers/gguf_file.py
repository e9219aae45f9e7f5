"""GGUF, as the method that it names: that of the model's own tokenizer, not llama.cpp's reading of it."""

import hashlib
from pathlib import Path
from typing import Any

from tokspec_adapters.importers import bare_vocabulary, sentencepiece_model
from tokspec_adapters.importers.gguf_methods import ADD_BOS, USE_THE_ORIGINAL, named_method
from tokspec_adapters.importers.imported import Imported, authority, file_entry, stated
from tokspec_adapters.importers.model_settings import ModelSettings
from tokspec_adapters.importers.token_table import token_table
from tokspec_adapters.storage import cache_folder, write_atomically
from tokspec_reference.errors import UnsupportedError
from tokspec_reference.spec import Fields, Spec
from tokspec_reference.vocabulary import gguf_file, tokspec_json
from tokspec_reference.vocabulary.sentencepiece_model import model_message
from tokspec_reference.vocabulary.tables import Vocabulary

MAX_HASHED_BYTES = 200_000_000

_CONTROL, _USER_DEFINED = 3, 4


def convert(path: Path, like: Spec | None) -> Imported:
    """The tables are copied out to the cache, so that the spec does not depend on gigabytes of weights."""
    values = gguf_file.metadata(path)
    converters = {"gpt2": _byte_pairs, "llama": _pieces, "t5": _pieces, "bert": _word_pieces}
    if (model := values.get("model", "none")) not in converters:
        raise UnsupportedError(
            f"tokenizer.ggml.model {model} cannot be imported. These can: {', '.join(converters)}. {USE_THE_ORIGINAL}"
        )
    if like and model != "gpt2":
        raise UnsupportedError("it holds its whole method, so --like has nothing to add")
    vocabulary = gguf_file.tables(values)
    vocabulary.check()
    imported = _byte_pairs(values, vocabulary, like) if like else converters[model](values, vocabulary)
    content = tokspec_json.write(vocabulary)
    extracted = cache_folder("vocabularies") / hashlib.sha256(content).hexdigest()
    write_atomically(extracted, content)
    imported.fields["vocabulary"] = file_entry(extracted, "tokspec-json")
    if path.stat().st_size <= MAX_HASHED_BYTES:
        imported.fields["published"] = [file_entry(path, "gguf")]
    if left := sorted(key for key in values if not _is_understood(key)):
        imported.notes.append(f"These tokenizer keys are not applied: {', '.join(left)}.")
    return imported


def _is_understood(key: str) -> bool:
    tables = (
        "model",
        "pre",
        "tokens",
        "token_type",
        "token_type_count",
        "scores",
        "merges",
        "precompiled_charsmap",
    )
    options = (
        "add_bos_token",
        "add_eos_token",
        "add_sep_token",
        "add_space_prefix",
        "remove_extra_whitespaces",
    )
    return key in tables + options or key.endswith("_token_id")


def _byte_pairs(values: dict[str, Any], vocabulary: Vocabulary, like: Spec | None = None) -> Imported:
    like = like or named_method(values.get("pre"))
    fields = authority("tokenizers", "0.23.3")
    fields |= {
        key: like.written[key]
        for key in ("dialect", "unicode", "regex", "normalize", "split")
        if key in like.written
    }
    if values.get("add_space_prefix"):
        fields["split"] = [{"prepend": " ", "unless_present": True}, *fields["split"]]
    whole = stated(whole_piece_lookup=(like.get("model") or {}).get("whole_piece_lookup"))
    fields["model"] = {"kind": "bpe", "units": "bytes", "merge_order": "list", **whole, "unknown": "drop"}
    for field, wanted in (("special_tokens", _CONTROL), ("added_tokens", _USER_DEFINED)):
        numbers = (number for number, kind in enumerate(values.get("token_type", ())) if kind == wanted)
        fields |= stated(**{field: token_table((vocabulary.tokens[n], n, {}) for n in numbers)})
    imported = _framed(fields, values, bos=values.get("pre") in ADD_BOS, eos=False)
    imported.notes.append(f"GGUF holds no pattern. Text is normalized and cut as in {like.name}.")
    return imported


def _pieces(values: dict[str, Any], vocabulary: Vocabulary) -> Imported:
    options, is_bpe = model_message()(), values["model"] == "llama"
    options.trainer_spec.model_type = 2 if is_bpe else 1
    options.trainer_spec.byte_fallback = "byte" in vocabulary.kinds.values()
    options.normalizer_spec.add_dummy_prefix = values.get("add_space_prefix", is_bpe)
    options.normalizer_spec.remove_extra_whitespaces = values.get("remove_extra_whitespaces", False)
    marked = [number for number, kind in vocabulary.kinds.items() if kind == "unknown"]
    usual = values.get("unknown_token_id", 0 if is_bpe else 2)
    # Phi-3's padding is marked unknown too.
    vocabulary.kinds.update(dict.fromkeys(marked, "unused"))
    vocabulary.kinds[usual if usual in marked or not marked else marked[0]] = "unknown"
    usual_ids = {"bos_token_id": 1, "eos_token_id": 2} if is_bpe else {"eos_token_id": 1}
    return _framed(sentencepiece_model.method(options, vocabulary), usual_ids | values, is_bpe, not is_bpe)


def _word_pieces(_: dict[str, Any], vocabulary: Vocabulary) -> Imported:
    return bare_vocabulary.word_pieces(vocabulary, ModelSettings(None))


def _framed(fields: Fields, values: dict[str, Any], bos: bool, eos: bool) -> Imported:
    frame, notes = {}, []
    for side, role, usual in (("before", "bos", bos), ("after", "eos", eos)):
        if values.get(f"add_{role}_token", usual) and f"{role}_token_id" in values:
            frame[side] = [values[f"{role}_token_id"]]
            if f"add_{role}_token" not in values:
                notes.append(
                    f"The file has no add_{role}_token. It is taken as true, as for others of its kind."
                )
    return Imported(fields | stated(frame=frame), notes)
