"""SentencePiece's .model files: the fields of its protocol buffer that affect ids or decoding."""

from functools import cache
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.message import DecodeError

from tokspec_reference.vocabulary.tables import Kind, Vocabulary, numbered

KINDS: dict[int, Kind] = {2: "unknown", 3: "control", 4: "user-defined", 5: "unused", 6: "byte"}
MODEL_TYPES = {1: "unigram", 2: "bpe", 3: "word", 4: "char"}

# Each field's number, type and default.
_MESSAGES = {
    "Piece": {"piece": (1, "string", ""), "score": (2, "float", ""), "type": (3, "int32", "1")},
    "Trainer": {
        "model_type": (3, "int32", "1"),
        "treat_whitespace_as_suffix": (24, "bool", ""),
        "byte_fallback": (35, "bool", ""),
        "unk_surface": (44, "string", " \u2047 "),
        "unk_piece": (45, "string", "<unk>"),
        "bos_piece": (46, "string", "<s>"),
        "eos_piece": (47, "string", "</s>"),
    },
    "Normalizer": {
        "name": (1, "string", ""),
        "precompiled_charsmap": (2, "bytes", ""),
        "add_dummy_prefix": (3, "bool", "true"),
        "remove_extra_whitespaces": (4, "bool", "true"),
        "escape_whitespaces": (5, "bool", "true"),
    },
    "Model": {
        "pieces": (1, "Piece", ""),
        "trainer_spec": (2, "Trainer", ""),
        "normalizer_spec": (3, "Normalizer", ""),
        "denormalizer_spec": (5, "Normalizer", ""),
    },
}


@cache
def model_message() -> Any:
    """The message class, declared here so that reading a model needs no engine."""
    file = descriptor_pb2.FileDescriptorProto(name="model.proto", syntax="proto2")
    for name, fields in _MESSAGES.items():
        message = file.message_type.add(name=name)
        for field_name, (number, kind, default) in fields.items():
            field = message.field.add(name=field_name, number=number)
            field.label = field.LABEL_REPEATED if field_name == "pieces" else field.LABEL_OPTIONAL
            if kind in _MESSAGES:
                field.type, field.type_name = field.TYPE_MESSAGE, f".{kind}"
            else:
                field.type = getattr(field, f"TYPE_{kind.upper()}")
            if default:
                field.default_value = default
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Model"))


def parse_model(content: bytes) -> Any:
    try:
        model = model_message().FromString(content)
    except DecodeError:
        raise ValueError("it is not a whole protocol buffer") from None
    if not model.pieces:
        raise ValueError("it has no pieces")
    return model


def read(content: bytes) -> Vocabulary:
    return tables(parse_model(content))


def tables(model: Any) -> Vocabulary:
    texts, scores, types = zip(
        *((piece.piece, piece.score, piece.type) for piece in model.pieces), strict=True
    )
    if not all(isinstance(text, str) for text in texts):
        raise ValueError("a piece is not UTF-8")
    vocabulary = numbered(texts)
    vocabulary.scores = scores
    vocabulary.kinds = {number: KINDS[kind] for number, kind in enumerate(types) if kind != 1}
    maps = {"normalizer": model.normalizer_spec, "denormalizer": model.denormalizer_spec}
    vocabulary.character_maps = {
        name: spec.precompiled_charsmap for name, spec in maps.items() if spec.precompiled_charsmap
    }
    return vocabulary
