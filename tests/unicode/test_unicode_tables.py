import unicodedata
from functools import cache

import pytest
import regex

from tokspec_reference.unicode.charset import EVERYTHING, CharSet
from tokspec_reference.unicode.tables import (
    CATEGORIES,
    VERSIONS,
    category,
    property_names,
    property_set,
    script_sets,
)

INTERPRETER = unicodedata.unidata_version.removesuffix(".0")


@cache
def every_character():
    return "".join(map(chr, range(0x110000)))


@pytest.mark.parametrize(
    ("version", "letters", "numbers"),
    [
        ("14.0", 131_756, 1_791),
        ("15.0", 136_104, 1_831),
        ("15.1", 136_726, 1_831),
        ("16.0", 141_028, 1_911),
        ("18.0", 158_172, 2_247),
    ],
)
def test_counts_of_letters_and_numbers(version, letters, numbers):
    assert (len(property_set("L", version)), len(property_set("N", version))) == (letters, numbers)


def test_a_category_can_change_between_versions():
    assert (category(0x166D, "11.0"), category(0x166D, "12.0")) == ("Po", "So")


@pytest.mark.parametrize("version", VERSIONS)
def test_categories_and_scripts_each_divide_unicode(version):
    for sets in [property_set(name, version) for name in CATEGORIES], script_sets(version).values():
        assert CharSet(span for chars in sets for span in chars.ranges) == EVERYTHING
        assert sum(map(len, sets)) == len(EVERYTHING)
    assert len(property_set("White_Space", version)) == 25


@pytest.mark.skipif(INTERPRETER not in VERSIONS, reason="no tables for the interpreter's Unicode version")
def test_categories_agree_with_the_interpreter():
    for name in CATEGORIES:
        for first, last in property_set(name, INTERPRETER).ranges:
            assert set(map(unicodedata.category, every_character()[first : last + 1])) == {name}
            assert category(first, INTERPRETER) == category(last, INTERPRETER) == name
    assert category(0xD800, INTERPRETER) == category(0xDFFF, INTERPRETER) == "Cs"


def test_categories_and_scripts_agree_with_regex():
    letters = sum(map(len, regex.findall(r"\p{L}+", every_character())))
    if letters != len(property_set("L", "18.0")):
        pytest.skip("the installed regex does not have Unicode 18.0")
    # Each family divides Unicode, so it is enough that every set of ours lies within theirs.
    for name in [f"gc={name}" for name in CATEGORIES] + [f"sc={name}" for name in script_sets("18.0")]:
        ours = "".join(
            every_character()[first : last + 1] for first, last in property_set(name, "18.0").ranges
        )
        assert regex.fullmatch(rf"\p{{{name}}}*", ours), name


@pytest.mark.parametrize(
    "names",
    [
        (
            "Lu",
            "lu",
            "Uppercase_Letter",
            "uppercase letter",
            "gc=Lu",
            "General-Category = Lu",
            "gc:Lu",
            "IsLu",
        ),
        ("LC", "Cased_Letter"),
        ("Han", "Hani", "Script=Han", "sc=Hani"),
        ("scx=Han", "Script_Extensions=Hani"),
        ("White_Space", "WSpace", "space", "White_Space=Yes"),
        ("Cn", "Unassigned", "Assigned=No"),
        ("Sc", "Currency_Symbol"),
    ],
)
def test_names_match_loosely(names):
    assert len({property_set(name, "16.0") for name in names}) == 1


def test_a_bare_script_is_not_its_extensions():
    assert 0x3001 in property_set("scx=Han", "16.0") - property_set("Han", "16.0")


def test_a_later_script_is_empty():
    assert not property_set("Garay", "15.1")
    assert "Garay" in script_sets("16.0").keys() - script_sets("15.1").keys()


def test_every_listed_name_resolves():
    assert [name for name in property_names() if not property_set(name, "18.0")] == ["Cs", "Surrogate"]


@pytest.mark.parametrize(
    "name", ["", "Leter", "sc=Lu", "gc=Han", "=L", "Alpha=maybe", "Block=Han", "\u212aana"]
)
def test_unknown_names_are_refused(name):
    with pytest.raises(KeyError):
        property_set(name, "16.0")


def test_a_later_binary_property_is_refused():
    with pytest.raises(ValueError, match=r"Unicode 9\.0 has no property Emoji; .* from 11\.0"):
        property_set("Emoji", "9.0")


def test_an_unknown_version_is_refused():
    with pytest.raises(ValueError, match=r"no tables for Unicode '7\.0'"):
        property_set("L", "7.0")
