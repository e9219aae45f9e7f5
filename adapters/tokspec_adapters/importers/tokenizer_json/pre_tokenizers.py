"""The pre-tokenizers of tokenizers, as split steps."""

from tokspec_adapters.importers.patterns import GPT2_PATTERN, leaves_no_gap, pattern_step
from tokspec_adapters.importers.tokenizer_json.component import (
    Component,
    Converters,
    at_version,
    in_dialect,
    literal_or_pattern,
    steps_of,
)
from tokspec_reference.errors import PatternError
from tokspec_reference.pattern.template import escape
from tokspec_reference.spec import Fields

_PUNCTUATION = r"\p{P}$+<=>^`|~"
_BEHAVIOURS = {
    "Isolated": "keep",
    "Removed": "drop",
    "MergedWithPrevious": "join-previous",
    "MergedWithNext": "join-next",
    "Contiguous": "fuse",
}
_PREPENDING: Fields = {"always": {}, "first": {"where": "start"}, "never": None}


def split_steps(pre_tokenizer: Component | None, piece_normalizer: Component | None) -> list[Fields]:
    """Version 2.0 of the file moves the rewriting of Metaspace and ByteLevel to a `piece_normalizer`."""
    rewrites = piece_normalizer.convert(_PIECE_NORMALIZERS) if piece_normalizer else []
    return [*rewrites, *steps_of(pre_tokenizer, _CONVERTERS, "pretokenizers")]


def prepending(component: Component) -> Fields | None:
    """The options of a Metaspace's prepend step, or None if it has none."""
    component.ignore("str_rep")
    adds_space = component.take("add_prefix_space", bool, True)
    options: Fields | None = component.choice("prepend_scheme", _PREPENDING, "always")
    return options if adds_space else None


def _only(pattern: str) -> Fields:
    return {"pattern": pattern, "unmatched": "drop"}


def _rules(behaviour: str, inverted: bool = False) -> Fields:
    side = "unmatched" if inverted and behaviour != "fuse" else "matches"
    return {} if behaviour == "keep" else {side: behaviour}


def _split(component: Component) -> list[Fields]:
    text, dialect = literal_or_pattern(component)
    rules = _rules(
        component.choice("behavior", _BEHAVIOURS, "Isolated"), component.take("invert", bool, False)
    )
    if dialect is None:
        return [{"pattern": escape(text)} | rules]
    try:
        step = pattern_step(text, dialect)
    except PatternError as error:
        raise component.refusal("the pattern", str(error)) from None
    return [
        step
        | (rules or ({"unmatched": "drop"} if leaves_no_gap(text, dialect) else {}))
        | in_dialect(dialect)
    ]


def _prefix_space(_: Component) -> list[Fields]:
    return [{"prepend": " ", "unless_present": True}]


def _byte_level(component: Component) -> list[Fields]:
    component.ignore("trim_offsets")
    steps = _prefix_space(component) if component.take("add_prefix_space", bool) else []
    if component.take("use_regex", bool, True):
        steps.append(pattern_step(GPT2_PATTERN, "oniguruma") | {"unmatched": "drop"})
    return [*steps, {"show_bytes": True}]


def _marked(mark: str, options: Fields | None) -> list[Fields]:
    prepend = [] if options is None else [{"prepend": mark, "unless_present": True} | options]
    return [{"substitute": {" ": mark}}, *prepend]


def _metaspace(component: Component) -> list[Fields]:
    mark = component.character("replacement")
    steps, other = _marked(mark, prepending(component)), f"[^{escape(mark)}]"
    return (
        [*steps, _only(f"{escape(mark)}{other}*|{other}+")] if component.take("split", bool, True) else steps
    )


def _metaspace_rewrites(component: Component) -> list[Fields]:
    mark = component.character("replacement")
    spaces, *prepend = _marked(
        mark, component.choice("prepend", _PREPENDING | {"first": {"where": "first-part"}})
    )
    if component.choice("whitespace_match", {"only_space": False, "any_unicode": True}):
        return [
            {"replace": r"\A\s+|(?<!\s)\s+\z"},
            {"replace": rf"\s+{escape(mark)}?", "with": mark},
            *prepend,
        ]
    return [spaces, *prepend]


def _digits(component: Component) -> list[Fields]:
    step = {"pattern": "{digits}"} | ({"digit_group": 1} if component.take("individual_digits", bool) else {})
    return [step | at_version(component.release.rust)]


def _punctuation(component: Component) -> list[Fields]:
    rules = _rules(component.choice("behavior", _BEHAVIOURS, "Isolated"))
    return [{"pattern": f"[{_PUNCTUATION}]"} | rules | at_version(component.release.punctuation)]


def _bert(component: Component) -> list[Fields]:
    return [_only(rf"[^\s{_PUNCTUATION}]+|\S") | at_version(component.release.punctuation)]


_CONVERTERS: Converters = {
    "Split": _split,
    "ByteLevel": _byte_level,
    "Metaspace": _metaspace,
    "Digits": _digits,
    "Punctuation": _punctuation,
    "BertPreTokenizer": _bert,
    "Whitespace": lambda _: [_only(r"\w+|[^\w\s]+") | {"dialect": "fancy-regex"}],
    "WhitespaceSplit": lambda _: [_only(r"\S+")],
    "CharDelimiterSplit": lambda component: [_only(f"[^{escape(component.character('delimiter'))}]+")],
    "FixedLength": lambda component: [_only(rf"[\s\S]{{1,{component.take('length', int, 5)}}}")],
    "UnicodeScripts": lambda _: [{"segment": "scripts"} | at_version("9.0")],
}
_PIECE_NORMALIZERS: Converters = {"Metaspace": _metaspace_rewrites, "PrefixSpace": _prefix_space}
