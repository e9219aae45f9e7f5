"""A GGUF file that holds only a tokenizer.

GGUF holds no pattern and no normalizer. It names a method, so only a spec with such a method can be written.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tokspec_adapters.importers.gguf_methods import PRE_TOKENIZERS, named_method
from tokspec_adapters.writers import sentencepiece_file
from tokspec_adapters.writers.merges import merge_list
from tokspec_adapters.writers.refusal import CannotHoldError
from tokspec_reference.errors import UnsupportedError
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.spec import Spec, catalogue, load_spec
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.vocabulary.sentencepiece_model import model_message

_NORMAL, _UNKNOWN, _CONTROL, _USER_DEFINED, _UNUSED = range(1, 6)


def write(tokenizer: Tokenizer) -> bytes:
    try:
        from gguf import GGUFWriter
    except ImportError:
        raise UnsupportedError("writing GGUF needs an extra: pip install 'tokspec[gguf]'") from None
    with TemporaryDirectory() as folder:
        writer = GGUFWriter(path := Path(folder) / "vocabulary.gguf", "llama")
        add_tokenizer(writer, tokenizer)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.close()
        return path.read_bytes()


def add_tokenizer(writer: Any, tokenizer: Tokenizer) -> None:
    spec = tokenizer.spec
    model = spec.get("model") or {}
    if spec.get("factors") or model.get("kind") not in ("bpe", "unigram", "wordpiece"):
        raise CannotHoldError("GGUF holds only BPE, Unigram and WordPiece")
    if model["kind"] == "wordpiece":
        _add_word_pieces(writer, tokenizer)
        return
    if model["units"] == "bytes":
        _add_byte_pairs(writer, tokenizer)
    else:
        _add_sentencepiece(writer, tokenizer)
    before, after = spec["frame"]["before"], spec["frame"]["after"]
    if len(before) > 1 or len(after) > 1 or (before and model["kind"] == "unigram"):
        raise CannotHoldError("GGUF cannot hold this frame", {"frame.before": [], "frame.after": []})
    writer.add_add_bos_token(bool(before))
    writer.add_add_eos_token(bool(after))
    # llama.cpp would otherwise take ids of its own choice as these, and treat those tokens as special.
    specials = [token.id for token in tokenizer.added_tokens if token.special]
    for add, ids in ((writer.add_bos_token_id, before), (writer.add_eos_token_id, after)):
        for number in ids or specials[-1:]:
            add(number)


def _add_byte_pairs(writer: Any, tokenizer: Tokenizer) -> None:
    spec, model = tokenizer.spec, tokenizer.spec["model"]
    if model["kind"] != "bpe" or model["continuation_prefix"] or model["end_of_word"]:
        raise CannotHoldError("over bytes, GGUF holds only BPE without marks")
    name = next((pre for pre in PRE_TOKENIZERS if _cuts_like(spec, named_method(pre))), None)
    if name is None:
        known = ", ".join(dict.fromkeys(PRE_TOKENIZERS.values()))
        raise CannotHoldError(f"GGUF names its pattern, and the names known are those for {known}")
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(name)
    _add_tokens(writer, tokenizer, tokenizer.vocabulary.tokens)
    writer.add_token_merges([" ".join(pair) for pair in merge_list(model, tokenizer.vocabulary)])


def _add_word_pieces(writer: Any, tokenizer: Tokenizer) -> None:
    spec, model = tokenizer.spec, tokenizer.spec["model"]
    before, after = spec["frame"]["before"], spec["frame"]["after"]
    is_bert = (
        _cuts_like(spec, load_spec(catalogue()["bert-base-uncased"])) and model["continuation_prefix"] == "##"
    )
    if not is_bert or len(before) != 1 or len(after) != 1 or not isinstance(model["unknown"], int):
        raise CannotHoldError("GGUF's WordPiece is that of bert-base-uncased")
    writer.add_tokenizer_model("bert")
    # GGUF marks the tokens that start a word, where WordPiece marks those that continue one.
    tokens = tokenizer.vocabulary.tokens.items()
    _add_tokens(writer, tokenizer, {n: t[2:] if t.startswith("##") else "▁" + t for n, t in tokens})
    writer.add_unk_token_id(model["unknown"])
    writer.add_bos_token_id(before[0])
    writer.add_sep_token_id(after[0])


def _add_sentencepiece(writer: Any, tokenizer: Tokenizer) -> None:
    message = model_message().FromString(sentencepiece_file.write(tokenizer))
    normalizer, is_bpe = message.normalizer_spec, tokenizer.spec["model"]["kind"] == "bpe"
    if not normalizer.escape_whitespaces or message.trainer_spec.treat_whitespace_as_suffix:
        raise CannotHoldError("GGUF writes a space as ▁, before its word")
    if is_bpe and (normalizer.precompiled_charsmap or normalizer.remove_extra_whitespaces):
        raise CannotHoldError("GGUF's BPE over characters has no normalization", {"normalize": []})
    types = [piece.type for piece in message.pieces]
    writer.add_tokenizer_model("llama" if is_bpe else "t5")
    writer.add_token_list([piece.piece for piece in message.pieces])
    writer.add_token_scores([piece.score for piece in message.pieces])
    writer.add_token_types(types)
    writer.add_unk_token_id(types.index(_UNKNOWN))
    writer.add_add_space_prefix(normalizer.add_dummy_prefix)
    writer.add_remove_extra_whitespaces(normalizer.remove_extra_whitespaces)
    if normalizer.precompiled_charsmap:
        writer.add_precompiled_charsmap(normalizer.precompiled_charsmap)


def _add_tokens(writer: Any, tokenizer: Tokenizer, tokens: dict[int, str]) -> None:
    added = {token.id: token for token in tokenizer.added_tokens}
    tokens = tokens | {number: token.text for number, token in added.items()}
    if max(tokens) > 2 * len(tokens) + 1000:
        raise UnsupportedError("GGUF needs ids without wide gaps")
    types = dict.fromkeys(tokens, _NORMAL) | {
        number: _CONTROL if token.special else _USER_DEFINED for number, token in added.items()
    }
    numbers = range(max(tokens) + 1)
    writer.add_token_list([tokens.get(number, f"[PAD{number}]") for number in numbers])
    writer.add_token_types([types.get(number, _UNUSED) for number in numbers])


def _cuts_like(spec: Spec, other: Spec) -> bool:
    """How tables and dialects are read is left out: that is the engine's reading, for a run to find."""

    def steps(of: Spec) -> list[Any]:
        return [
            (build_pattern(step), step["matches"])
            if "pattern" in step
            else {key: value for key, value in step.items() if key not in ("unicode", "regex", "dialect")}
            for step in (*of["normalize"], *of["split"])
        ]

    return steps(spec) == steps(other)
