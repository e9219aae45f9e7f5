"""tokenizer.json, versions 1.0 and 2.0, as tokenizers reads it."""

from typing import Any

from tokspec_adapters.importers.imported import Imported, authority, stated
from tokspec_adapters.importers.token_table import token_table
from tokspec_adapters.importers.tokenizer_json.component import RELEASES, Component
from tokspec_adapters.importers.tokenizer_json.decoders import decode_fields
from tokspec_adapters.importers.tokenizer_json.models import Model, read_model
from tokspec_adapters.importers.tokenizer_json.normalizers import normalize_steps
from tokspec_adapters.importers.tokenizer_json.post_processors import frame_fields
from tokspec_adapters.importers.tokenizer_json.pre_tokenizers import split_steps
from tokspec_reference.added_tokens import OPTIONS
from tokspec_reference.byte_display import ALPHABET
from tokspec_reference.errors import UnsupportedError, VocabularyError
from tokspec_reference.spec import Fields


def convert(document: Any) -> Imported:
    """Everything but the `vocabulary` field, so that other formats can be described as such a document."""
    root = Component(document, "", RELEASES["1.0"])
    root.release = root.choice("version", RELEASES, "1.0")
    if (component := root.inner("model")) is None:
        raise VocabularyError("model is missing")
    model, notes = read_model(component), list[str]()
    split = split_steps(root.inner("pre_tokenizer"), root.inner("piece_normalizer"))
    decode = decode_fields(root.inner("decoder"))
    if split[-1:] == [{"show_bytes": True}] and "units" not in model.fields:
        model.fields["units"] = "bytes"
        split.pop()
    if "units" in model.fields:
        _leave_out_byte_defaults(model, decode)
    call_defaults = stated(**{key: root.take(key, dict, None) for key in ("truncation", "padding")})
    if call_defaults:
        notes.append(f"call_defaults records the saved {' and '.join(call_defaults)}, and is never applied.")
    root.ignore("role_to_token")
    fields = authority("tokenizers", root.release.version) | stated(
        dialect="oniguruma",
        normalize=normalize_steps(root.inner("normalizer")),
        split=split,
        model={"kind": model.fields["kind"]} | stated(units=model.fields.get("units")) | model.fields,
        frame=frame_fields(root.inner("post_processor")),
        decode=decode,
        call_defaults=call_defaults,
        **_added_tokens(root, model, notes),
    )
    root.finish()
    return Imported(fields, notes)


def _leave_out_byte_defaults(model: Model, decode: Fields) -> None:
    if decode["steps"] == [{"bytes": "display"}]:
        del decode["steps"]
    has_marks = model.fields.keys() & {"continuation_prefix", "end_of_word"}
    if model.fields["kind"] == "bpe" and not has_marks and all(unit in model.ids for unit in ALPHABET):
        del model.fields["unknown"]


def _added_tokens(root: Component, model: Model, notes: list[str]) -> Fields:
    """tokenizers ignores the ids in the file: a token has its id in the model, or else the next free one."""
    ids: dict[str, int] = {}
    options: dict[str, Fields] = {}
    special, moved, next_id = set(), [], model.size
    for entry in root.members("added_tokens"):
        text, written_id = entry.take("content", str), entry.take("id", int)
        flags = stated(**{option: entry.take(option, bool, False) for option in OPTIONS})
        if entry.take("special", bool, False):
            special.add(text)
        entry.ignore("control")
        entry.finish()
        if not text:
            continue
        if text not in ids:
            ids[text] = model.ids.get(text, next_id)
            next_id += text not in model.ids
        options[text] = flags
        if ids[text] != written_id:
            moved.append(f"{text!r} has id {ids[text]}, not {written_id}")
    if root.release == RELEASES["2.0"]:
        _refuse_other_edges(options)
    if moved:
        count = f"{len(moved)} of the added tokens"
        notes.append(f"tokenizers renumbers {count} on loading, and the spec follows it: {moved[0]}.")
    return {
        field: token_table((t, n, options[t]) for t, n in ids.items() if (t in special) == is_special)
        for field, is_special in (("special_tokens", True), ("added_tokens", False))
    }


def _refuse_other_edges(options: dict[str, Fields]) -> None:
    """tokenizers 1.0.1 differs here from 0.23, whose rules are the only ones that a spec can state."""
    remedy = "Import the tokenizer's file of version 1.0, or turn the flag off."
    spaced = {"normalized" in flags: text for text, flags in options.items() if text[0].isspace()}
    for text, flags in options.items():
        if "single_word" in flags:
            raise UnsupportedError(
                f"single_word, which the added token {text!r} has, cannot be imported from a file of version "
                f"2.0: tokenizers 1.0.1 takes other characters for parts of a word than a spec does. {remedy}"
            )
        if "rstrip" in flags and (other := spaced.get("normalized" in flags)):
            raise UnsupportedError(
                f"rstrip, which the added token {text!r} has, cannot be imported from a file of version 2.0 "
                f"that also has {other!r}: tokenizers 1.0.1 misses it in swallowed white space. {remedy}"
            )
