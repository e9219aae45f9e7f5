"""Single characters in contexts that expose their class."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product

from tokspec.cases.exposure import CONTEXTS, Exposure
from tokspec.cases.material import Material, packed, spread
from tokspec.cases.model import Texts
from tokspec_reference.unicode.charset import EVERYTHING, CharSet
from tokspec_reference.unicode.tables import CATEGORIES, VERSIONS, property_set

MAX_EDGE_TEXTS = 22_000

# Where engines are known to part: case folding, apostrophes, and characters that pass for spaces.
_SUSPECTS = "ſKİıßẞςǅ’‘ʼ`´＇＿‿\u180e\u200b\u200c\u200d\u2060\ufeff\ufffd\ufffe\uffff▁Ġ\U0010ffff"
_BEFORE = ["", "a", "1", "!", "'", " ", "  ", "\n", "\t"]
_AFTER = ["", "a", "1", "!", "'s", " ", " a", "\n"]
_SIZES = [CharSet([span]) for span in ((0, 0x7F), (0x80, 0x7FF), (0x800, 0xFFFF), (0x10000, 0x10FFFF))]


def generate(material: Material) -> Iterator[Texts]:
    exposure = Exposure(material)
    common = [*map(chr, range(0x80)), *map(chr, property_set("White_Space", material.version)), *_SUSPECTS]
    texts = [before + character + after for character in common for before, after in CONTEXTS]
    # A port may single one of these out in one branch alone, which shows only between the right two neighbours.
    for c in (c for c in common if not (c.isascii() and c.isalnum())):
        texts += [before + c + after for before, after in product([*_BEFORE, c], [*_AFTER, c])]
    texts += [before + c + after for c in _category_samples(material) for before, after in CONTEXTS[:12]]
    yield Texts("characters", texts, "ASCII, every space and each general category, in many contexts", True)
    edges = sorted({*range(0x80, 0x100), *_class_edges(material), *_version_edges(material)})
    texts = [before + chr(n) + after for n in edges for before, after in exposure.contexts(chr(n))]
    covers = f"{len(edges):,} characters at the edges of class ranges and of what Unicode versions changed"
    yield Texts("edges", packed(texts, "\n", -(-len(texts) // MAX_EDGE_TEXTS)), covers, shows_cuts=True)


def generate_all(material: Material) -> Iterator[Texts]:
    exposure, texts = Exposure(material), []
    for index, block in enumerate(material.blocks):
        for before, after in exposure.contexts_of_block(index):
            texts += packed([before + chr(number) + after for number in block], "\n", 64)
    yield Texts(
        "scalars", texts, f"all {len(EVERYTHING):,} scalar values, in contexts that expose their class"
    )


def _ends(sets: Iterable[CharSet]) -> Iterator[int]:
    return (end for members in sets for span in members.ranges for end in span)


def _class_edges(material: Material) -> Iterator[int]:
    """Blocks tile all of Unicode, so their ends lie on both sides of every edge."""
    yield from _ends([*material.blocks, *_SIZES])
    for name in CATEGORIES:
        yield from spread(list(_ends([property_set(name, material.version)])), 60)


def _version_edges(material: Material) -> Iterator[int]:
    for older, newer in pairwise(VERSIONS):
        for name in ("Lu", "Ll", "Lm", "Lo", "Mn", "Mc", "Nd", "Nl", "No", "P", "S", "Cf"):
            yield from _ends([property_set(name, older) ^ property_set(name, newer)])


def _category_samples(material: Material) -> Iterator[str]:
    """For each category and each length in UTF-8, its first character and the one most used in tokens."""
    used = dict.fromkeys("".join(spread(list(material.token_texts.values()), 20_000)))
    for name in CATEGORIES:
        for size in _SIZES[1:]:
            if members := property_set(name, material.version) & size:
                yield chr(members.first())
                yield next(
                    (character for character in used if ord(character) in members), chr(members.ranges[-1][1])
                )
