import itertools
import unicodedata

import pytest

from tokspec_reference.unicode.casing import (
    fold_closure,
    lowercase_map,
    lowercaser,
    multi_character_folds,
    uppercase_map,
)
from tokspec_reference.unicode.charset import CharSet
from tokspec_reference.unicode.tables import VERSIONS, property_set

INTERPRETER = unicodedata.unidata_version.removesuffix(".0")
needs_interpreter_tables = pytest.mark.skipif(
    INTERPRETER not in VERSIONS, reason="no tables for the interpreter's Unicode version"
)


@pytest.mark.parametrize(
    "group", ["sS\u017f", "kK\u212a", "iI", "\u0130", "\xdf\u1e9e", "\u03c3\u03c2\u03a3", "1"]
)
def test_fold_closure_of_each_member_is_the_group(group):
    for char in group:
        assert fold_closure(CharSet.of(char), "16.0") == CharSet.of(group)


def test_fold_closure_of_a_large_set():
    assert fold_closure(~CharSet.of("kK1"), "16.0") == ~CharSet.of("1")
    assert fold_closure(~CharSet.of("aA"), "16.0") == ~CharSet.of("aA")


def test_mappings_follow_the_version():
    assert [lowercaser(version, False)("\ua7cb") for version in ("15.1", "16.0")] == ["\ua7cb", "\u0264"]
    assert [len(fold_closure(CharSet.of("\u0264"), version)) for version in ("15.1", "16.0")] == [1, 2]


def test_final_sigma_is_a_choice():
    assert lowercaser("17.0", final_sigma=False)("\u0130\u03a3") == "i\u0307\u03c3"
    assert lowercaser("17.0", final_sigma=True)("\u0130\u03a3") == "i\u0307\u03c2"


@needs_interpreter_tables
def test_mappings_agree_with_the_interpreter():
    chars = list(map(chr, ~property_set("C", INTERPRETER)))
    assert lowercase_map(INTERPRETER) == {ord(char): char.lower() for char in chars if char.lower() != char}
    assert uppercase_map(INTERPRETER) == {ord(char): char.upper() for char in chars if char.upper() != char}
    assert multi_character_folds(INTERPRETER) == {
        char: char.casefold() for char in chars if char.casefold()[1:]
    }


@needs_interpreter_tables
def test_final_sigma_agrees_with_the_interpreter():
    lowercase = lowercaser(INTERPRETER, final_sigma=True)
    # U+02B0 is both cased and case-ignorable.
    for text in map("".join, itertools.product("\u03a3A' \u02b0", repeat=5)):
        assert lowercase(text) == text.lower()
