"""subword-nmt's codes file."""

from collections.abc import Sequence

from tokspec_reference.errors import UnsupportedError
from tokspec_reference.spec import Spec
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.vocabulary.subword_nmt_codes import END_OF_WORD, HEADER


def check_method(spec: Spec) -> None:
    model = spec.get("model") or {}
    needed = {"kind": "bpe", "units": "characters", "merge_order": "list", "end_of_word": END_OF_WORD}
    if any(model.get(key) != value for key, value in needed.items()):
        raise UnsupportedError(
            f"subword-nmt has only BPE over characters by a merge list, with {END_OF_WORD}"
        )
    lacking = {
        "normalization": spec["normalize"],
        "factors": spec.get("factors"),
        "added tokens": spec["added_tokens"],
        "continuation prefix": model["continuation_prefix"],
        "byte fallback": model["byte_fallback"],
        "whole-piece lookup": model["whole_piece_lookup"],
        "rightmost ties": model["ties"] != "leftmost",
        "way to fuse, drop or refuse unknowns": model["fuse_unknown"] or isinstance(model["unknown"], str),
    }
    for feature, is_used in lacking.items():
        if is_used:
            raise UnsupportedError(f"subword-nmt has no {feature}")
    if len(spec["split"]) != 1 or "pattern" not in spec["split"][0]:
        raise UnsupportedError("subword-nmt splits at spaces and line breaks, and in no other way")


def write(tokenizer: Tokenizer) -> bytes:
    return codes(tokenizer.spec, tokenizer.vocabulary.merges or ())


def codes(spec: Spec, merges: Sequence[Sequence[str]]) -> bytes:
    check_method(spec)
    if not merges:
        raise UnsupportedError("subword-nmt cannot read a codes file with no merges")
    for merge in merges:
        if not all(merge) or not set(" \r\n").isdisjoint("".join(merge)):
            raise UnsupportedError(f"a codes file cannot hold the merge {list(merge)}")
    header = f"{HEADER} {'0.1' if spec['model']['end_of_word_alone'] else '0.2'}"
    return "".join(f"{line}\n" for line in (header, *map(" ".join, merges))).encode()
