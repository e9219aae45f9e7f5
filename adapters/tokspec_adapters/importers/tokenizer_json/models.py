"""The models of tokenizers."""

from typing import NamedTuple

from tokspec_adapters.importers.imported import stated
from tokspec_adapters.importers.tokenizer_json.component import Component
from tokspec_reference.errors import VocabularyError
from tokspec_reference.spec import Fields
from tokspec_reference.vocabulary.tables import Vocabulary, numbered

_NO_LIMIT = 2**32 - 1


class Model(NamedTuple):
    fields: Fields
    ids: dict[str, int]
    size: int


def read_model(component: Component) -> Model:
    converters = {"BPE": _bpe, "WordPiece": _word_piece, "WordLevel": _word_level, "Unigram": _unigram}
    model: Model = component.convert(converters)
    Vocabulary(model.ids).check()
    return model


def _unknown(token: str | None, ids: dict[str, int]) -> Fields:
    return {"unknown": "drop" if token is None else ids.get(token, "error")}


def _bpe(component: Component) -> Model:
    if dropout := component.take("dropout", int | float, 0):
        raise component.refusal(f"dropout ({dropout})", "It makes ids random. Set it to null in a copy.")
    ids, prefix = component.take("vocab", dict), component.take("continuing_subword_prefix", str, "")
    for merge in component.take("merges", list):
        left, right = merge.split(" ") if isinstance(merge, str) else merge
        if left + right[len(prefix) :] not in ids:
            raise VocabularyError(f"the merge of {left!r} and {right!r} gives no token of the vocabulary")
    fields = stated(
        kind="bpe",
        units=component.take("byte_level", bool, False) and "bytes",
        merge_order="list",
        whole_piece_lookup=component.take("ignore_merges", bool, False),
        continuation_prefix=prefix,
        end_of_word=component.take("end_of_word_suffix", str, ""),
        fuse_unknown=component.take("fuse_unk", bool, False),
        byte_fallback=component.take("byte_fallback", bool, False),
    )
    return Model(fields | _unknown(component.take("unk_token", str, None), ids), ids, len(ids))


def _word_piece(component: Component) -> Model:
    ids = component.take("vocab", dict)
    fields = {
        "kind": "wordpiece",
        "continuation_prefix": component.take("continuing_subword_prefix", str),
        "max_characters": min(component.take("max_input_chars_per_word", int, _NO_LIMIT), _NO_LIMIT),
    }
    return Model(fields | _unknown(component.take("unk_token", str), ids), ids, len(ids))


def _word_level(component: Component) -> Model:
    ids = component.take("vocab", dict)
    return Model({"kind": "lookup"} | _unknown(component.take("unk_token", str), ids), ids, len(ids))


def _unigram(component: Component) -> Model:
    tokens = [token for token, _ in component.take("vocab", list)]
    fields = {
        "kind": "unigram",
        "scores": "digits-over-power",
        "unknown": component.take("unk_id", int, "error"),
        "fuse_unknown": True,
    }
    fields |= stated(byte_fallback=component.take("byte_fallback", bool, False))
    return Model(fields, numbered(tokens).ids, len(tokens))
