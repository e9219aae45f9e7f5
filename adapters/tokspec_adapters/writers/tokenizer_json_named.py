"""The components of tokenizers that have Unicode tables or a regex engine of their own.

Steps that are exactly what such a component imports as are written as that component. As plain patterns they
would be read with other tables, and the engine blamed for a method that it has.
"""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from tokspec_adapters.importers.tokenizer_json.component import RELEASES, Component
from tokspec_adapters.importers.tokenizer_json.normalizers import normalize_steps
from tokspec_adapters.importers.tokenizer_json.pre_tokenizers import split_steps
from tokspec_reference.spec import Spec

_FLAGS = ("clean_text", "handle_chinese_chars", "strip_accents", "lowercase")
# Those that take the most steps come first.
_BERT = [dict(zip(_FLAGS, values, strict=True)) for values in product((True, False), repeat=4)]
_NORMALIZERS: list[dict[str, Any]] = [
    *(
        {"type": "BertNormalizer", **flags}
        for flags in _BERT
        if flags["clean_text"] or flags["strip_accents"]
    ),
    {"type": "StripAccents"},
]
_BEHAVIORS = ("Isolated", "Removed", "MergedWithPrevious", "MergedWithNext", "Contiguous")
_PRE_TOKENIZERS: list[dict[str, Any]] = [
    {"type": "BertPreTokenizer"},
    {"type": "Whitespace"},
    *({"type": "Digits", "individual_digits": flag} for flag in (True, False)),
    *({"type": "Punctuation", "behavior": behavior} for behavior in _BEHAVIORS),
]


def take_named(spec: Spec, stage: str, waiting: list[Mapping[str, Any]]) -> dict[str, Any] | None:
    """The component for the first of the waiting steps, which are then taken off the list."""
    for component, written in _imported(stage) if waiting[0].keys() & {"unicode", "dialect"} else ():
        steps = spec.changed({stage: written}, trusted=True)[stage]  # With their defaults filled in.
        if waiting[: len(steps)] == steps:
            del waiting[: len(steps)]
            return component
    return None


def _imported(stage: str) -> Iterator[tuple[dict[str, Any], list[dict[str, Any]]]]:
    for settings in _NORMALIZERS if stage == "normalize" else _PRE_TOKENIZERS:
        component = Component(settings, stage, RELEASES["1.0"])
        yield settings, normalize_steps(component) if stage == "normalize" else split_steps(component, None)
