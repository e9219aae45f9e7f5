"""The normalizers of tokenizers, as rewriting steps."""

from tokspec_adapters.importers.imported import stated
from tokspec_adapters.importers.tokenizer_json.component import (
    Component,
    Converters,
    at_version,
    in_dialect,
    literal_or_pattern,
    steps_of,
)
from tokspec_reference.spec import Fields
from tokspec_reference.vocabulary.tokenizer_json import character_map_name

_IDEOGRAPHS = (
    r"[\x{3400}-\x{4DBF}\x{4E00}-\x{9FFF}\x{F900}-\x{FAFF}\x{20000}-\x{2A6DF}\x{2A700}-\x{2B81F}"
    r"\x{2B920}-\x{2CEAF}\x{2F800}-\x{2FA1F}]"
)


def normalize_steps(component: Component | None) -> list[Fields]:
    steps = steps_of(component, _CONVERTERS, "normalizers")
    for index, step in enumerate(step for step in steps if "character_map" in step):
        step["character_map"] = character_map_name(index)
    return steps


def replace(component: Component) -> list[Fields]:
    (text, dialect), content = literal_or_pattern(component), component.take("content", str)
    if dialect is None and text:
        return [{"substitute": {text: content}}]
    return [{"replace": text} | stated(**{"with": content}) | in_dialect(dialect)]


def _form(component: Component) -> list[Fields]:
    return [{"form": component.kind} | at_version(component.release.forms)]


def _lowercase(component: Component) -> list[Fields]:
    return [{"lowercase": "context-free"} | at_version(component.release.rust)]


def _bert(component: Component) -> list[Fields]:
    release, lowercase = component.release, component.take("lowercase", bool)
    steps: list[Fields] = []
    if component.take("clean_text", bool):
        controls = r"[\p{Cc}\p{Cf}\p{Co}\x{FFFD}&&[^\t\n\r]]"
        steps += [{"replace": controls} | at_version("8.0"), {"replace": r"[^\S ]", "with": " "}]
    if component.take("handle_chinese_chars", bool):
        steps.append({"pad": _IDEOGRAPHS})
    if component.take("strip_accents", bool, lowercase):
        steps.append({"form": "NFD"} | at_version(release.forms))
        steps.append({"replace": r"\p{Mn}"} | at_version("8.0"))
    return steps + (_lowercase(component) if lowercase else [])


def _strip(component: Component) -> list[Fields]:
    ends = {"strip_left": r"\A\s+", "strip_right": r"(?<!\s)\s+\z"}
    pattern = "|".join(pattern for key, pattern in ends.items() if component.take(key, bool))
    return [{"replace": pattern}] if pattern else []


def _precompiled(component: Component) -> list[Fields]:
    component.take("precompiled_charsmap", str, "")  # It stays in the file, with the other tables.
    return [{"character_map": "", "lookup": "by-grapheme"} | at_version("17.0")]


def _nmt(_: Component) -> list[Fields]:
    spaces = r"[\t\n\f\r\x{1680}\x{200B}-\x{200F}\x{2028}\x{2029}\x{2581}\x{FEFF}\x{FFFD}]"
    return [{"replace": r"[\x01-\x08\x0B\x0E-\x1F\x7F\x{8F}\x{9F}]"}, {"replace": spaces, "with": " "}]


_CONVERTERS: Converters = {
    **dict.fromkeys(("NFC", "NFD", "NFKC", "NFKD"), _form),
    **dict.fromkeys(("BertNormalizer", "Bert"), _bert),
    "Lowercase": _lowercase,
    "Strip": _strip,
    "StripAccents": lambda _: [{"replace": r"\p{M}"} | at_version("9.0")],
    "Nmt": _nmt,
    "Precompiled": _precompiled,
    "Replace": replace,
    "Prepend": lambda component: [{"prepend": component.take("prepend", str)}],
    "ByteLevel": lambda _: [{"show_bytes": True}],
}
