"""Grapheme clusters and word boundaries (UAX #29), by the rules and tables of a chosen Unicode version.

The rules are written as regular expressions, and the comments give their numbers in the annex.
"""

import re
from functools import cache
from itertools import pairwise

from .charset import CharSet
from .tables import property_set, table_set, versions_through

_ASTRAL = CharSet([(0x10000, 0x10FFFF)])
_ZERO_WIDTH_JOINER = "\u200d"

# Word rules run on a copy of the text in which one letter stands for each character's Word_Break value.
_OTHER = "o"
_WORD_BREAK_LETTERS = {
    "CR": "r",
    "LF": "n",
    "Newline": "v",
    "Extend": "x",
    "Format": "x",
    "ZWJ": "x",
    "WSegSpace": "s",
    "ALetter": "A",
    "Hebrew_Letter": "H",
    "Numeric": "N",
    "Katakana": "K",
    "ExtendNumLet": "_",
    "MidLetter": ":",
    "MidNum": ",",
    "MidNumLet": ";",
    "Single_Quote": "'",
    "Double_Quote": "Q",
    "Regional_Indicator": "R",
    "E_Base": "B",
    "E_Base_GAZ": "B",
    "E_Modifier": "M",
}


def graphemes(text: str, version: str) -> list[str]:
    """The extended grapheme clusters of a text."""
    versions_through(version)
    if text.isascii() and "\r\n" not in text:
        return list(text)
    return _grapheme_pattern(version).findall(text)


def word_segments(text: str, version: str) -> list[str]:
    """The text cut at every word boundary. Spaces and punctuation are segments too."""
    letters = text.translate(_word_break_letters(version))
    cuts = [match.start() for match in _word_pattern(version).finditer(letters)]
    if _ZERO_WIDTH_JOINER in text:
        # WB3c is applied apart, because some pictographs are also letters.
        joinable = _joinable_pictographs(version)
        cuts = [
            cut
            for cut in cuts
            if not (cut and text[cut - 1] == _ZERO_WIDTH_JOINER and ord(text[cut]) in joinable)
        ]
    return [text[start:end] for start, end in pairwise([*cuts, len(text)])]


@cache
def _grapheme_pattern(version: str) -> re.Pattern[str]:
    def having(*values: str) -> CharSet:
        sets = (table_set("grapheme_cluster_break", value, version) for value in values)
        return CharSet(span for chars in sets for span in chars.ranges)

    def one(*values: str) -> str:
        return having(*values).as_class()

    controls, marks = having("CR", "LF", "Control"), having("Extend", "ZWJ", "SpacingMark")
    lead, vowel, trail, flag, extend = map(one, ("L", "V", "T", "Regional_Indicator", "Extend"))
    consonants, linkers, conjunct_marks = (
        table_set("indic_conjunct_break", value, version) for value in ("Consonant", "Linker", "Extend")
    )
    consonant, linker, conjunct_mark = consonants.as_class(), linkers.as_class(), conjunct_marks.as_class()
    reached = versions_through(version)

    # A cluster is prepended characters, one core, and any number of tails.
    cores = [
        f"{lead}*+(?:{one('V', 'LV')}{vowel}*+|{one('LVT')}){trail}*+|{lead}++|{trail}++",  # GB6 to GB8
        f"{flag}{{2}}" if "9.0" in reached else f"{flag}++",  # GB12 and GB13, once GB8a
    ]
    tails = []
    if "11.0" in reached:
        pictograph = property_set("Extended_Pictographic", version).as_class()
        cores.append(f"{pictograph}(?:{extend}*+{_ZERO_WIDTH_JOINER}{pictograph})*+")  # GB11
    elif "9.0" in reached:
        modifier = f"(?:{extend}*+{one('E_Modifier')})?"
        cores.append(one("E_Base", "E_Base_GAZ") + modifier)  # GB10
        tails.append(
            f"(?<={_ZERO_WIDTH_JOINER})(?:{one('Glue_After_Zwj')}|{one('E_Base_GAZ')}{modifier})"
        )  # GB11
    if "18.0" in reached:
        tails.append(f"(?<={linker}){conjunct_mark}*+{consonant}")  # GB9c, with no consonant needed before
    elif "15.1" in reached:
        link = f"{conjunct_mark}*+{linker}{(linkers | conjunct_marks).as_class()}*+"
        cores.append(f"{consonant}(?:{link}{consonant})*+")  # GB9c
    cores.append(f"(?!{controls.as_class()}).")
    tails.append(marks.as_class())  # GB9 and GB9a

    # Most clusters are one character. These two classes spot that without a walk through astral ranges.
    may_join_next = having("CR", "Prepend", "L", "ZWJ") | linkers | _ASTRAL
    may_join_previous = marks | having("V", "T") | _ASTRAL
    alternatives = [
        f"[^{may_join_next.as_class()[1:]}(?!{may_join_previous.as_class()})",
        r"\r\n",  # GB3
        controls.as_class(),  # GB4 and GB5
        f"{one('Prepend')}*(?:{'|'.join(cores)})(?:{'|'.join(tails)})*+",  # GB9b
    ]
    return re.compile("|".join(alternatives), re.DOTALL)


@cache
def _word_pattern(version: str) -> re.Pattern[str]:
    # A link is a stretch that no boundary follows. Each `x*+` is WB4, which looks past marks and formats.
    links = [
        "[AHN]+x*+(?=[AHN_])",  # WB5, WB8 to WB10, WB13a
        "[AH]x*+[:;']x*+(?=[AH])",  # WB6 and WB7
        "Hx*+(?=')",  # WB7a
        "Hx*+Qx*+(?=H)",  # WB7b and WB7c
        "Nx*+[,;']x*+(?=N)",  # WB11 and WB12
        "Kx*+(?=[K_])",  # WB13 and WB13a
        "_x*+(?=[AHNK_])",  # WB13a and WB13b
        "Bx*+(?=M)",  # WB14, in 9.0 and 10.0: no other version has these values
    ]
    flags = "Rx*+R" if "9.0" in versions_through(version) else "R(?:x*+R)*+"  # WB15 and WB16, once WB13c
    # WB3, WB3a and WB3b come first, and `s++` is WB3d.
    return re.compile(f"rn|[rnv]|(?:{'|'.join(links)})*+(?:{flags}|s++|.)x*+")


@cache
def _word_break_letters(version: str) -> str:
    """The letter of every code point, as a table for `str.translate`."""
    letters = bytearray(_OTHER.encode() * 0x110000)
    for value, letter in _WORD_BREAK_LETTERS.items():
        for first, last in table_set("word_break", value, version).ranges:
            letters[first : last + 1] = letter.encode() * (last + 1 - first)
    return letters.decode()


@cache
def _joinable_pictographs(version: str) -> CharSet:
    """The characters that WB3c keeps with a zero width joiner before them. There are none in 8.0."""
    if "11.0" in versions_through(version):
        return property_set("Extended_Pictographic", version)
    return table_set("word_break", "Glue_After_Zwj", version) | table_set("word_break", "E_Base_GAZ", version)
