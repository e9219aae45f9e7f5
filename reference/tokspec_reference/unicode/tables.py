"""Character properties by name and Unicode version, read on demand from the tables of tokspec_spec."""

import json
from bisect import bisect_right
from functools import cache
from pathlib import Path

import tokspec_spec

from .charset import CharSet

VERSIONS: tuple[str, ...] = (
    "8.0", "9.0", "10.0", "11.0", "12.0", "12.1", "13.0", "14.0", "15.0", "15.1", "16.0", "17.0", "18.0",
)  # fmt: skip

CATEGORIES: tuple[str, ...] = (
    "Lu", "Ll", "Lt", "Lm", "Lo",
    "Mn", "Mc", "Me",
    "Nd", "Nl", "No",
    "Pc", "Pd", "Ps", "Pe", "Pi", "Pf", "Po",
    "Sm", "Sc", "Sk", "So",
    "Zs", "Zl", "Zp",
    "Cc", "Cf", "Cs", "Co", "Cn",
)  # fmt: skip

# The tables in which to look for a value, by what precedes its "=".
_BARE_TABLES = ("general_category", "script", "binary_property")
_PREFIXED_TABLES = {
    "gc": "general_category",
    "generalcategory": "general_category",
    "sc": "script",
    "script": "script",
    "scx": "script_extensions",
    "scriptextensions": "script_extensions",
}
_TRUE = ("y", "yes", "t", "true")
_FALSE = ("n", "no", "f", "false")


@cache
def property_set(name: str, version: str) -> CharSet:
    """The characters of `\\p{name}`: a general category, a script or a binary property.

    Names match loosely (UAX44-LM3), and may be written `gc=Lu`, `sc=Han`, `scx=Han` or `Alphabetic=No`.
    Raises KeyError for an unknown name, and ValueError for a binary property that `version` does not have.
    """
    prefix, equals, value = name.replace(":", "=").rpartition("=")
    if not equals:
        for table in _BARE_TABLES:
            if (chars := _find(table, value, version)) is not None:
                return chars
    elif _loose(prefix) in _PREFIXED_TABLES:
        if (chars := _find(_PREFIXED_TABLES[_loose(prefix)], value, version)) is not None:
            return chars
    elif _loose(value) in _TRUE + _FALSE and (chars := _find("binary_property", prefix, version)) is not None:
        return chars if _loose(value) in _TRUE else ~chars
    raise KeyError(name)


def property_names() -> list[str]:
    """Every name and alias that `property_set` takes without a prefix."""
    return sorted({alias for table in _BARE_TABLES for alias in _read("aliases")[table]})


def script_sets(version: str) -> dict[str, CharSet]:
    """The scripts that have characters in `version`, by long name. With Unknown they cover everything."""
    return {name: chars for name in _read("script") if (chars := table_set("script", name, version))}


def category(code_point: int, version: str) -> str:
    """The two-letter general category."""
    if not 0 <= code_point <= 0x10FFFF:
        raise ValueError(f"not a code point: {code_point:#x}")
    starts, categories = _category_runs(version)
    return categories[bisect_right(starts, code_point) - 1]


@cache
def table_set(table: str, value: str, version: str) -> CharSet:
    """The characters with one value of a property, both named exactly as in the data files."""
    history = _read(table)[value]
    edges: set[int] = set()
    for step in versions_through(version):
        for span in history.get(step, "").split():
            first, _, last = span.partition("-")
            edges ^= {int(first, 16), int(last or first, 16) + 1}
    return CharSet.between(edges)


def table_values(table: str, version: str) -> dict[int, str]:
    """A table that gives code points a value each, with the values as they are written."""
    history = _read(table)
    return {
        int(code_point, 16): value
        for step in versions_through(version)
        for code_point, value in history.get(step, {}).items()
    }


def table_mapping(table: str, version: str) -> dict[int, str]:
    """A table that maps code points to text, in the form that `str.translate` takes."""
    return {
        code_point: "".join([chr(int(part, 16)) for part in value.split()])
        for code_point, value in table_values(table, version).items()
    }


def versions_through(version: str) -> tuple[str, ...]:
    """The versions up to and including this one. Raises ValueError if there are no tables for it."""
    if version not in VERSIONS:
        raise ValueError(f"no tables for Unicode {version!r}; the versions are {', '.join(VERSIONS)}")
    return VERSIONS[: VERSIONS.index(version) + 1]


@cache
def _read(table: str) -> dict[str, dict[str, str]]:
    # Not importlib.resources, whose import alone takes longer than loading a pattern's classes.
    path = Path(tokspec_spec.__path__[0], "unicode", f"{table}.json")
    content: dict[str, dict[str, str]] = json.loads(path.read_bytes())
    return content


def _loose(name: str) -> str:
    return "".join(name.split()).replace("_", "").replace("-", "").lower()


@cache
def _long_names(table: str) -> dict[str, str]:
    aliases = _read("aliases")["script" if table == "script_extensions" else table]
    return {_loose(alias): name for alias, name in aliases.items()}


def _find(table: str, value: str, version: str) -> CharSet | None:
    # Outside ASCII, what `lower` and `split` do depends on the interpreter's tables.
    name = _long_names(table).get(_loose(value).removeprefix("is")) if value.isascii() else None
    if name is None:
        return None
    chars = table_set(table, name, version)
    if table == "binary_property" and not chars:
        since = next(iter(_read(table)[name]))
        raise ValueError(f"Unicode {version} has no property {name}; the tables have it from {since}")
    return chars


@cache
def _category_runs(version: str) -> tuple[list[int], list[str]]:
    runs = [(first, name) for name in CATEGORIES for first, _ in property_set(name, version).ranges]
    runs = sorted([*runs, (0xD800, "Cs")])  # A CharSet holds no surrogates.
    return [first for first, _ in runs], [name for _, name in runs]
