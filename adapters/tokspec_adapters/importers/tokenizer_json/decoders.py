"""The decoders of tokenizers, as decode steps."""

from tokspec_adapters.importers.tokenizer_json.component import Component, Converters, steps_of
from tokspec_adapters.importers.tokenizer_json.normalizers import replace
from tokspec_adapters.importers.tokenizer_json.pre_tokenizers import prepending
from tokspec_reference.pattern.template import escape
from tokspec_reference.spec import Fields

_CLEAN_UP = {
    **{f" {mark}": mark for mark in ".?!,"},
    " ' ": "'",
    " n't": "n't",
    " 'm": "'m",
    " do not": " don't",
    **{f" {ending}": ending for ending in ("'s", "'ve", "'re")},
}


def decode_fields(component: Component | None) -> Fields:
    steps = steps_of(component, _CONVERTERS, "decoders") if component else [{"join": " "}]
    fields: Fields = {"added_tokens": "as-tokens"} if {"bytes": "display"} in steps else {}
    if {"bytes": "fallback"} in steps and fields:
        # Each reads broken UTF-8 in its own way.
        steps = [
            s | {"invalid_utf8": "replace-whole-run"} if s == {"bytes": "fallback"} else s for s in steps
        ]
    elif {"bytes": "fallback"} in steps:
        fields["invalid_utf8"] = "replace-whole-run"
    return fields | {"steps": steps}


def _substitute(old: str, new: str, tokens: str = "all") -> Fields:
    step = {"substitute": {old: new}} if old else {"replace": "", "with": new}
    return step if tokens == "all" else step | {"tokens": tokens}


def _byte_level(component: Component) -> list[Fields]:
    component.ignore("add_prefix_space", "trim_offsets", "use_regex")
    return [{"bytes": "display"}]


def _word_piece(component: Component) -> list[Fields]:
    steps: list[Fields] = [{"continuation": component.take("prefix", str)}]
    return [*steps, {"substitute": _CLEAN_UP}] if component.take("cleanup", bool) else steps


def _metaspace(component: Component) -> list[Fields]:
    component.ignore("split")
    mark = component.character("replacement")
    first = [] if prepending(component) is None else [_substitute(mark, "", "first")]
    return [*first, _substitute(mark, " ")]


def _word_ends(component: Component) -> list[Fields]:
    suffix = component.take("suffix", str)
    return [_substitute(suffix, " ", "not-last"), _substitute(suffix, "", "last")]


def _ctc(component: Component) -> list[Fields]:
    steps = [{"drop": "repeated"}, _substitute(component.take("pad_token", str), "")]
    spaces = _substitute(component.take("word_delimiter_token", str), " ")
    cleaning = [{"substitute": _CLEAN_UP}, spaces] if component.take("cleanup", bool) else []
    return [*steps, *cleaning, {"drop": "empty"}]


def _strip(component: Component) -> list[Fields]:
    mark, start, stop = (
        escape(component.character("content")),
        *(component.take(k, int) for k in ("start", "stop")),
    )
    ends = [rf"\A{mark}{{1,{start}}}"] * bool(start) + [rf"{mark}{{1,{stop}}}\z"] * bool(stop)
    return [{"replace": "|".join(ends)}] if ends else []


_CONVERTERS: Converters = {
    "ByteLevel": _byte_level,
    "WordPiece": _word_piece,
    "Metaspace": _metaspace,
    "BPEDecoder": _word_ends,
    "CTC": _ctc,
    "Strip": _strip,
    "Replace": replace,
    "ByteFallback": lambda _: [{"bytes": "fallback"}],
    "Fuse": lambda _: [{"join": ""}],
}
