"""Characters that some normalization changes. A spec with none gets a sample, in case the engine has one."""

from collections.abc import Iterator

from tokspec.cases.material import Material, packed, spread
from tokspec.cases.model import Texts
from tokspec_reference.spec import step_kind
from tokspec_reference.unicode.casing import lowercase_map
from tokspec_reference.unicode.normalization import combining_classes, decompositions
from tokspec_reference.unicode.tables import VERSIONS
from tokspec_reference.vocabulary.compiled_map import compiled_map

_SAMPLE = 250
_MARKS = ["\u0301", "\u0323", "\u3099", "\ufe0f", "\u200d"]
_HANGUL = [
    "\u1100\u1161",
    "\u1112\u1161\u11ab",
    "\uac00\u11a8",
    "\u1100\u11a8",
    "한국어",
    "\ud7a3",
    "\u3131\u314f",
]
_SIGMA = ["ΟΔΟΣ", "ΟΔΟΣ.", "ΣΑΣ ΣΑΣ", "Σ", "ΑΣΑ", "ΤΗΣ", "İI", "STRASSE Straße"]


def generate(material: Material) -> Iterator[Texts]:
    kinds = {step_kind(step) for path, step in material.spec.steps() if path[0] != "decode"}
    # The newest tables hold what any engine might know.
    newest = VERSIONS[-1]
    canonical = decompositions(newest, False)
    families = {
        "form": [
            [chr(number) for number in decompositions(newest, True)],
            list(canonical.values()),
            [f"a{chr(n)}\u0323\u0301" for n in combining_classes(newest)],
            [f"e\u0345\u0301{chr(n)}" for n in combining_classes(newest)],
        ],
        "lowercase": [[chr(number) for number in lowercase_map(newest)]],
        "character_map": list(_map_entries(material)),
    }
    texts = [*_HANGUL, *_SIGMA, "a" + "\u0301\u0323" * 20]
    for kind, family in families.items():
        for parts in family:
            texts += packed(parts, " ", 4) if kind in kinds else spread(parts, _SAMPLE)
    word = material.words[0]
    for space in (
        " ",
        "  ",
        "   ",
        "\t",
        "\n",
        "\r\n",
        "\xa0",
        "\u3000",
        "▁",
        " ▁",
        "▁ ",
        "\x01",
        " \x01 ",
        "\ufeff",
    ):
        texts += [space, space + word, word + space, word + space + word, space + word + space]
    what = (
        "every character that normalization changes"
        if kinds & families.keys()
        else "a sample of normalization"
    )
    yield Texts("normalization", ["", *texts], f"{what}, and spaces at each end")


def _map_entries(material: Material) -> Iterator[list[str]]:
    for blob in filter(None, material.tokenizer.vocabulary.character_maps.values()):
        keys = sorted(key for key, _ in compiled_map(blob).entries())
        single = [key for key in keys if len(key) == 1]
        yield [f"a{key}b" for key in single]
        yield spread([key for key in keys if len(key) > 1], 4_000)
        yield [key + mark for key in spread(single, 600) for mark in _MARKS]
