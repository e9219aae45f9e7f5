"""Fits a spec to a corpus: counts its pieces, learns a vocabulary, and gives the new spec's fields."""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from tokspec.fitting.learning import Settings, learn_vocabulary
from tokspec.fitting.reserved import Reserved
from tokspec_adapters.source import Source
from tokspec_reference.documents import copied
from tokspec_reference.errors import PatternError, UnsupportedError
from tokspec_reference.spec import Fields, Spec
from tokspec_reference.split import PatternCut
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.vocabulary import tokspec_json
from tokspec_reference.vocabulary.tables import Vocabulary

# These describe the old vocabulary or its publisher.
_STALE = ("description", "authority", "published", "vocabulary", "call_defaults")
_SETTINGS = ("ties", "min_frequency", "white_space")
_BYTE_LEVEL = {"kind": "bpe", "units": "bytes", "merge_order": "list"}


class Fitted(NamedTuple):
    fields: Fields
    files: dict[str, bytes]
    """By name, to go beside the spec."""


def fit(
    source: Source, texts: Iterable[str], name: str, size: int | None = None, merges: int | None = None
) -> Fitted:
    spec = _learnable(source.spec)
    section = spec.get("fit") or {}
    settings = Settings(size, merges, **{k: section[k] for k in _SETTINGS if k in section})
    uses_map = any(step.get("character_map", "none") != "none" for _, step in spec.steps())
    maps = source.tokenizer.vocabulary.character_maps if uses_map else {}
    reserved = Reserved(spec)
    pieces = count_pieces(Tokenizer(spec, Vocabulary({}, character_maps=maps)), texts)
    vocabulary = learn_vocabulary(pieces, spec["model"], settings, reserved.first, len(reserved.last))
    vocabulary.character_maps = maps
    content, file = tokspec_json.write(vocabulary), vocabulary_name(name)
    fields = {key: copied(value) for key, value in spec.written.items() if key not in _STALE} | {"name": name}
    if spec["model"]["kind"] == "bpe":
        fields["fit"] = {"ties": settings.ties, **section}
    fields["vocabulary"] = {"format": "tokspec-json", "sha256": sha256(content).hexdigest(), "file": file}
    return Fitted(reserved.renumbered(fields, vocabulary), {file: content})


def vocabulary_name(spec_name: str) -> str:
    return f"{spec_name}.vocab.json"


def count_pieces(tokenizer: Tokenizer, texts: Iterable[str]) -> Counter[str]:
    """Pieces in order of first appearance. Special and added tokens are not text to learn from."""
    spec, counts = tokenizer.spec, Counter[str]()
    cut, within = tokenizer.splitter.pieces, _finer_cut(spec)
    by_unit = spec["model"].get("each") == "unit" and spec["model"]["units"] == "characters"
    for text in texts:
        for part, lead in tokenizer.parts(text, "special"):
            if isinstance(part, str):
                pieces = cut(part, lead)
                if within:
                    pieces = [inner for piece in pieces for inner in within.pieces(piece)]
                counts.update("".join(pieces) if by_unit else pieces)
    return counts


def _finer_cut(spec: Spec) -> PatternCut | None:
    by_word = "[\\s\\S][^▁]*" if spec["model"].get("each") == "word" else None
    if not (pattern := (spec.get("fit") or {}).get("within", by_word)):
        return None
    try:
        return PatternCut({"pattern": pattern, "matches": "keep", "unmatched": "drop"}, spec.semantics())
    except PatternError as error:
        raise spec.error(("fit", "within"), str(error)) from None


def _learnable(spec: Spec) -> Spec:
    if not spec.get("model"):
        return spec.changed({"model": _BYTE_LEVEL, "fit": spec.get("fit") or {}})
    if (kind := spec["model"]["kind"]) == "identity":
        raise UnsupportedError(f"{spec.name} has nothing to learn: each unit's number is its id")
    if kind not in ("bpe", "lookup"):
        raise UnsupportedError(
            f"fit learns BPE merges and character tables, and {spec.name} is a {kind} model"
        )
    return spec
