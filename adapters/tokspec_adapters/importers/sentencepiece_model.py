"""SentencePiece's .model, as sentencepiece reads it."""

from typing import Any

from tokspec_adapters.importers.imported import Imported, authority, stated
from tokspec_adapters.importers.token_table import token_table
from tokspec_reference.errors import UnsupportedError, VocabularyError
from tokspec_reference.spec import Fields
from tokspec_reference.vocabulary.sentencepiece_model import MODEL_TYPES, parse_model, tables
from tokspec_reference.vocabulary.tables import Vocabulary

SPACE = "▁"

_MODELS = {
    "unigram": {"kind": "unigram", "precision": "float32"},
    "bpe": {"kind": "bpe", "merge_order": "score"},
    "word": {"kind": "lookup", "each": "word"},
    "char": {"kind": "lookup", "each": "unit"},
}


def convert(content: bytes) -> Imported:
    model = parse_model(content)
    return Imported(method(model, tables(model)))


def method(model: Any, vocabulary: Vocabulary) -> Fields:
    """The fields for a model's options. Its pieces and character maps are taken from the vocabulary."""
    trainer, normalizer = model.trainer_spec, model.normalizer_spec
    if trainer.model_type not in MODEL_TYPES:
        raise UnsupportedError(f"model_type {trainer.model_type} cannot be imported")
    unknown = [number for number, kind in vocabulary.kinds.items() if kind == "unknown"]
    if len(unknown) != 1:
        raise VocabularyError(f"a SentencePiece model has one unknown piece, and this has {len(unknown)}")
    fields = _MODELS[MODEL_TYPES[trainer.model_type]] | {"unknown": unknown[0], "fuse_unknown": True}
    special = (n for n, kind in vocabulary.kinds.items() if kind in ("control", "unknown"))
    return authority("sentencepiece", "0.2.3") | stated(
        normalize=_normalizing(normalizer, "normalizer", vocabulary, trainer.treat_whitespace_as_suffix),
        model=fields | stated(byte_fallback=trainer.byte_fallback),
        special_tokens=token_table((vocabulary.tokens[number], number, {}) for number in special),
        decode=_decoding(model, vocabulary),
    )


def _normalizing(options: Any, name: str, vocabulary: Vocabulary, as_suffix: bool = False) -> list[Fields]:
    has_map, space = name in vocabulary.character_maps, options.escape_whitespaces and SPACE
    dummy = options.add_dummy_prefix and ("suffix" if as_suffix else "prefix")
    if name == "normalizer" and not (has_map or options.remove_extra_whitespaces or dummy == "suffix"):
        prefix: list[Fields] = [{"prepend": space or " "}] if dummy else []
        return prefix + ([{"substitute": {" ": space}}] if space else [])
    step = stated(
        character_map=name if has_map else "none",
        protect_user_tokens=name == "normalizer" and bool(vocabulary.of_kind("user-defined")),
        collapse_spaces=options.remove_extra_whitespaces,
        dummy_space=dummy,
        space_as=space,
    )
    return [step]


def _decoding(model: Any, vocabulary: Vocabulary) -> Fields:
    normalizer, steps = model.normalizer_spec, list[Fields]()
    if normalizer.add_dummy_prefix or normalizer.remove_extra_whitespaces:
        steps.append(stated(strip_start=SPACE, repeat=normalizer.remove_extra_whitespaces))
    steps.append({"substitute": {SPACE: " "}})
    fields = {"control_as": "", "unknown_as": model.trainer_spec.unk_surface}
    if "byte" in vocabulary.kinds.values():
        steps.append({"bytes": "fallback"})
        fields["invalid_utf8"] = "replace-each-byte"
    if "denormalizer" in vocabulary.character_maps:
        steps += [{"join": ""}, *_normalizing(model.denormalizer_spec, "denormalizer", vocabulary)]
    return fields | {"steps": steps}
