"""A SentencePiece .model.

sentencepiece always fuses unknowns, sums scores in float32 and decodes in its own way (`▁` is a space).
Those are its reading of the same tokens, so they are left for a run to find.
"""

from collections.abc import Mapping
from typing import Any

from tokspec_adapters.writers.merges import merged_tokens, unlisted_joins
from tokspec_adapters.writers.refusal import CannotHoldError, without_step
from tokspec_reference.errors import UnsupportedError
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.vocabulary.sentencepiece_model import KINDS, MODEL_TYPES, model_message
from tokspec_reference.vocabulary.tables import Kind

Fields = Mapping[str, Any]

_BYTE_TOKENS = {f"<0x{byte:02X}>": byte for byte in range(256)}
_TYPE_NUMBERS = {kind: number for number, kind in KINDS.items()}
_MODEL_NUMBERS = {name: number for number, name in MODEL_TYPES.items()}


def write(tokenizer: Tokenizer) -> bytes:
    spec, message = tokenizer.spec, model_message()()
    if spec["split"]:
        raise CannotHoldError("sentencepiece has no split steps", {"split": []})
    if spec.get("factors"):
        raise CannotHoldError("sentencepiece has no factors", {"factors": None})
    if any(not token.special for token in tokenizer.added_tokens):
        raise CannotHoldError("sentencepiece does not look for added tokens", {"added_tokens": {}})
    model, trainer = spec.get("model"), message.trainer_spec
    trainer.model_type = _MODEL_NUMBERS[_model_type(model)]
    trainer.byte_fallback = model["kind"] == "identity" or model["byte_fallback"]
    trainer.unk_surface = spec["decode"].get("unknown_as", _unknown_text(tokenizer))
    _set_normalizer(message, tokenizer)
    tokens, kinds = _tokens(model, tokenizer)
    scores = _scores(model, tokenizer, kinds)
    for number, token in enumerate(tokens):
        kind = _TYPE_NUMBERS[kinds[number]] if number in kinds else 1
        message.pieces.add(piece=token, score=scores.get(number, 0.0), type=kind)
    trainer.unk_piece = next(tokens[number] for number, kind in kinds.items() if kind == "unknown")
    for side, field in (("before", "bos_piece"), ("after", "eos_piece")):
        ids = spec["frame"][side]
        if len(ids) > 1 or any(kinds.get(number) != "control" for number in ids):
            raise CannotHoldError(
                "sentencepiece frames a text with at most one control token on each side",
                {f"frame.{side}": []},
            )
        if ids:
            setattr(trainer, field, tokens[ids[0]])
    return bytes(message.SerializeToString())


def _model_type(model: Fields | None) -> str:
    if model is None:
        raise UnsupportedError("sentencepiece shows no pieces, and the spec has no model")
    match model["kind"], model["units"], model.get("each"):
        case "identity", "bytes", _:
            return "bpe"  # With no other token, every character falls back on its bytes.
        case "identity", _, _:
            raise CannotHoldError("sentencepiece can have no token for U+0000", hints=["\0"])
        case _, "bytes", _:
            raise CannotHoldError(
                "sentencepiece's models work on characters, not bytes", {"model.units": "characters"}
            )
        case "unigram", _, _:
            return "unigram"
        case "lookup", _, "unit" | "word":
            return "char" if model["each"] == "unit" else "word"
        case "bpe", _, _:
            if model["continuation_prefix"] or model["end_of_word"]:
                raise CannotHoldError(
                    "sentencepiece marks neither the end of a word nor its continuation",
                    {"model.continuation_prefix": "", "model.end_of_word": ""},
                )
            return "bpe"
    raise CannotHoldError(
        f"sentencepiece has no {model['kind']} model", {"model": {"kind": "bpe", "unknown": model["unknown"]}}
    )


def _unknown_text(tokenizer: Tokenizer) -> str:
    return tokenizer.decoder.spellings.get(tokenizer.spec["model"].get("unknown"), "")


def _set_normalizer(message: Any, tokenizer: Tokenizer) -> None:
    spec, maps = tokenizer.spec, tokenizer.vocabulary.character_maps
    steps, settings = (
        list(spec["normalize"]),
        {"collapse_spaces": False, "dummy_space": "none", "space_as": " "},
    )
    if steps and "character_map" in steps[0]:
        settings = steps.pop(0)
    for step in steps:
        space = settings["space_as"]
        is_prefix = step.get("prepend") in (space, "▁") and not step["unless_present"]
        if step.get("substitute") == {" ": "▁"} and not settings["collapse_spaces"]:
            settings = settings | {"space_as": "▁"}
        elif is_prefix and settings["dummy_space"] == "none" and "character_map" not in settings:
            settings = settings | {"dummy_space": "prefix"}
        else:
            raise CannotHoldError(
                "sentencepiece normalizes only by a compiled character map, and marks spaces",
                without_step(spec, step),
            )
    space = settings["space_as"]
    if space not in (" ", "▁") or (space == " " and any(step.get("prepend") == "▁" for step in steps)):
        raise CannotHoldError("sentencepiece writes every space as ▁, or none", {"normalize": []})
    normalizer = message.normalizer_spec
    normalizer.precompiled_charsmap = maps.get(str(settings.get("character_map")), b"")
    normalizer.name = "user_defined" if normalizer.precompiled_charsmap else "identity"
    normalizer.add_dummy_prefix = settings["dummy_space"] != "none"
    normalizer.remove_extra_whitespaces = settings["collapse_spaces"]
    normalizer.escape_whitespaces = space == "▁"
    message.trainer_spec.treat_whitespace_as_suffix = settings["dummy_space"] == "suffix"
    for step in (step for step in spec["decode"]["steps"] if step.get("character_map") in maps):
        denormalizer = message.denormalizer_spec
        denormalizer.precompiled_charsmap = maps[step["character_map"]]
        denormalizer.add_dummy_prefix = step["dummy_space"] != "none"
        denormalizer.remove_extra_whitespaces = step["collapse_spaces"]
        denormalizer.escape_whitespaces = step["space_as"] == "▁"


def _tokens(model: Fields, tokenizer: Tokenizer) -> tuple[list[str], dict[int, Kind]]:
    """Every token by id, with the kinds of those that are not ordinary."""
    vocabulary, is_bytes = tokenizer.vocabulary, model["kind"] == "identity"
    tokens = dict(enumerate(_BYTE_TOKENS)) if is_bytes else dict(vocabulary.tokens)
    kinds: dict[int, Kind] = {n: "control" if k == "unknown" else k for n, k in vocabulary.kinds.items()}
    for token in tokenizer.added_tokens:
        if token.id not in tokens or (model["kind"] != "unigram" and len(tokens[token.id]) > 1):
            kinds.setdefault(token.id, "control")
        tokens.setdefault(token.id, token.text)
    byte_ids = [number for number, token in tokens.items() if token in _BYTE_TOKENS]
    falls_back = is_bytes or model["byte_fallback"]
    if falls_back and len(byte_ids) != 256:
        raise CannotHoldError(
            "sentencepiece falls back on bytes only with a token for each of the 256",
            {"model.byte_fallback": False},
        )
    if falls_back:
        kinds |= dict.fromkeys(byte_ids, "byte")
    else:
        kinds |= {number: "control" for number in byte_ids if kinds.get(number) == "byte"}
    unknown = model.get("unknown")
    if not isinstance(unknown, int):
        if not falls_back:
            raise CannotHoldError("sentencepiece always gives an id for unknown input", {"model.unknown": 0})
        unknown = max(tokens) + 1  # It must have one, though no text reaches it.
    kinds[unknown] = "unknown"
    if max(unknown, *tokens) > 2 * len(tokens) + 1000:
        raise UnsupportedError("sentencepiece needs ids without wide gaps")
    for number in set(range(max(unknown, *tokens) + 1)) - tokens.keys():
        tokens[number] = f"<no token {number}>"
        kinds.setdefault(number, "control")
    texts = [tokens[number] for number in range(len(tokens))]
    if len(set(texts)) < len(texts) or not all(texts) or "\0" in "".join(texts):
        raise CannotHoldError(
            "sentencepiece takes no token that is empty, repeated or holds U+0000", hints=["\0"]
        )
    return texts, kinds


def _scores(model: Fields, tokenizer: Tokenizer, kinds: dict[int, Kind]) -> dict[int, float]:
    vocabulary = tokenizer.vocabulary
    if model.get("merge_order") == "rank":
        return {number: -float(number) for number in vocabulary.tokens}
    if model.get("merge_order") != "list":
        return dict(enumerate(vocabulary.scores or ()))
    if joins := [token for token in unlisted_joins(model, vocabulary) if vocabulary.ids[token] not in kinds]:
        raise CannotHoldError(
            f"sentencepiece would join the halves of {joins[0]!r}, which no merge does",
            {"model.merge_order": "rank"},
            joins,
        )
    order = enumerate(merged_tokens(vocabulary), 1)
    return {vocabulary.ids[token]: -float(place) for place, token in order if token in vocabulary.ids}
