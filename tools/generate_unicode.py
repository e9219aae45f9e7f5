"""Regenerate the tables in spec/tokspec_spec/unicode. That folder's README describes their format.

Needs Node.js with npm, and unicodedata2 at the newest Unicode version:

    pip install unicodedata2==18.0.0
    python tools/generate_unicode.py
"""

import importlib
import json
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

OUTPUT = Path(__file__).resolve().parent.parent / "spec" / "tokspec_spec" / "unicode"

# Unicode version -> release of its npm package. Pinned, so that the output is reproducible.
RELEASES = {
    "8.0": "2.0.7",
    "9.0": "2.0.7",
    "10.0": "2.0.7",
    "11.0": "2.0.7",
    "12.0": "2.0.7",
    "12.1": "2.0.7",
    "13.0": "2.0.7",
    "14.0": "2.0.7",
    "15.0": "2.1.0",
    "15.1": "2.1.0",
    "16.0": "2.0.7",
    "17.0": "2.1.1",
    "18.0": "2.1.0",
}
NEWEST = list(RELEASES)[-1]
ALIAS_PACKAGES = {"unicode-property-aliases": "3.0.0", "unicode-property-value-aliases": "4.0.0"}

PROPERTIES = (
    "Binary_Property",
    "General_Category",
    "Grapheme_Cluster_Break",
    "Indic_Conjunct_Break",
    "Script",
    "Script_Extensions",
    "Word_Break",
)
# Contributory and deprecated properties, and two that the packages file as binary although they are not.
OMITTED_BINARY_PREFIXES = ("Other_", "Expands_On_", "Grapheme_Link", "InCB", "NFKC_Simple_Casefold")

# The packages are JavaScript modules whose encoding differs between releases, so Node.js reads them.
READ_MODULES = """
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
const paths = JSON.parse(readFileSync(0, 'utf8'));
const modules = await Promise.all(paths.map((path) => import(pathToFileURL(path))));
const plain = (_, value) => (value instanceof Map ? Object.fromEntries(value) : value);
console.log(JSON.stringify(modules.map((module) => module.default), plain));
"""

# A set of code points, as the code points at which membership flips.
Edges = frozenset[int]


def unpack(package: str, release: str, workspace: Path) -> Path:
    """Download an npm package and return the folder of its files."""
    folder = Path(tempfile.mkdtemp(dir=workspace))
    subprocess.run(["npm", "pack", "--silent", f"{package}@{release}"], cwd=folder, check=True)
    subprocess.run(["tar", "xzf", next(folder.glob("*.tgz"))], cwd=folder, check=True)
    return folder / "package"


def read_modules(paths: Iterable[Path]) -> list[Any]:
    """The default export of each module."""
    command = ["node", "--input-type=module", "--eval", READ_MODULES]
    request = json.dumps([str(path) for path in paths])
    exports: list[Any] = json.loads(subprocess.check_output(command, input=request, encoding="utf-8"))
    return exports


def edges_of(ranges: Iterable[tuple[int, int]]) -> Edges:
    """The edges of half-open ranges that do not overlap."""
    edges: set[int] = set()
    for start, end in ranges:
        edges ^= {start, end}
    return frozenset(edges)


def ranges_of(edges: Edges) -> list[tuple[int, int]]:
    ordered = sorted(edges)
    return list(zip(ordered[::2], ordered[1::2], strict=True))


def members(edges: Edges) -> set[int]:
    return {code_point for start, end in ranges_of(edges) for code_point in range(start, end)}


def read_property(package: Path, name: str) -> dict[str, Edges]:
    """The code points that have each value of a property."""
    paths = sorted((package / name).glob("*/ranges.mjs"))
    return {
        path.parent.name: edges_of((span["begin"], span["end"]) for span in spans)
        for path, spans in zip(paths, read_modules(paths), strict=True)
    }


def derive_conjunct_break(package: Path, sets: dict[str, dict[str, Edges]]) -> dict[str, Edges]:
    """Indic_Conjunct_Break as UAX #44 derives it in 16.0, whose package has only the union of its values."""
    syllabic = read_property(package, "Indic_Syllabic_Category")
    scripts = ("Bengali", "Devanagari", "Gujarati", "Malayalam", "Oriya", "Telugu")
    in_scripts = {code_point for script in scripts for code_point in members(sets["Script"][script])}
    linker = in_scripts & members(syllabic["Virama"])
    consonant = in_scripts & members(syllabic["Consonant"])
    extend = (members(sets["Grapheme_Cluster_Break"]["Extend"]) | {0x200D}) - linker - consonant - {0x200C}
    if linker | consonant | extend != members(sets["Binary_Property"]["InCB"]):
        raise SystemExit("the derived Indic_Conjunct_Break does not cover the published characters")
    values = {"Consonant": consonant, "Extend": extend, "Linker": linker}
    return {name: edges_of((point, point + 1) for point in points) for name, points in values.items()}


def read_sets(package: Path, version: str) -> dict[str, dict[str, Edges]]:
    """Property -> value -> code points."""
    sets = {name: read_property(package, name) for name in PROPERTIES}
    if version == "16.0":
        sets["Indic_Conjunct_Break"] = derive_conjunct_break(package, sets)
    sets["Binary_Property"] = {
        "Sentence_Terminal" if name == "STerm" else name: edges  # Renamed in 9.0.
        for name, edges in sets["Binary_Property"].items()
        if not name.startswith(OMITTED_BINARY_PREFIXES)
    }
    # No rule of UAX #29 mentions the default values.
    sets["Grapheme_Cluster_Break"].pop("Other")
    sets["Word_Break"].pop("Other")
    sets["Indic_Conjunct_Break"].pop("None", None)
    return sets


def read_case_mapping(package: Path, *folders: str) -> dict[int, str]:
    """The union of mappings, in which later ones win. Characters that map to themselves are left out."""
    merged: dict[int, list[int]] = {}
    for mapping in read_modules(package / folder / "code-points.mjs" for folder in folders):
        merged |= {int(key): value if isinstance(value, list) else [value] for key, value in mapping.items()}
    return {key: " ".join(f"{point:X}" for point in value) for key, value in merged.items() if value != [key]}


def read_casing(package: Path) -> dict[str, dict[int, str]]:
    return {
        "simple_case_folding": read_case_mapping(package, "Case_Folding/C", "Case_Folding/S"),
        "full_case_folding": read_case_mapping(package, "Case_Folding/F"),
        "lowercase": read_case_mapping(package, "Simple_Case_Mapping/Lowercase", "Special_Casing/Lowercase"),
        "uppercase": read_case_mapping(package, "Simple_Case_Mapping/Uppercase", "Special_Casing/Uppercase"),
    }


def read_normalization() -> dict[str, dict[int, str]]:
    """The newest data. It never changes once a character is assigned, so it holds every older version's."""
    database = importlib.import_module("unicodedata2")
    if database.unidata_version != f"{NEWEST}.0":
        raise SystemExit(f"unicodedata2 has Unicode {database.unidata_version}, and {NEWEST} is needed")
    canonical, compatibility, classes = {}, {}, {}
    for code_point in range(0x110000):
        if 0xAC00 <= code_point <= 0xD7A3:  # Hangul syllables decompose by arithmetic.
            continue
        if combining_class := database.combining(chr(code_point)):
            classes[code_point] = str(combining_class)
        parts = database.decomposition(chr(code_point)).split()
        if parts and parts[0].startswith("<"):
            compatibility[code_point] = " ".join(part.lstrip("0") for part in parts[1:])
        elif parts:
            canonical[code_point] = " ".join(part.lstrip("0") for part in parts)
    return {
        "canonical_decomposition": canonical,
        "compatibility_decomposition": compatibility,
        "combining_class": classes,
    }


def read_aliases(workspace: Path, names: dict[str, set[str]]) -> dict[str, dict[str, str]]:
    """Property -> alias -> the long name under which its table has it."""
    packages = [unpack(package, release, workspace) for package, release in ALIAS_PACKAGES.items()]
    properties, values = read_modules(package / "index.mjs" for package in packages)
    sources = {
        "Binary_Property": properties,
        "General_Category": values["General_Category"],
        "Script": values["Script"],
    }
    tables = {}
    for table, aliases in sources.items():
        known = {alias: name for alias, name in aliases.items() if name in names[table]}
        tables[table.lower()] = dict(sorted((known | {name: name for name in names[table]}).items()))
    return tables


def set_history(by_version: dict[str, dict[str, Edges]]) -> dict[str, dict[str, str]]:
    """Value -> version -> the code points that join or leave it in that version."""
    history: dict[str, dict[str, str]] = {}
    for value in sorted({value for values in by_version.values() for value in values}):
        previous: Edges = frozenset()
        history[value] = {}
        for version, values in by_version.items():
            current = values.get(value, frozenset())
            if current != previous:
                history[value][version] = " ".join(
                    f"{start:X}" if end == start + 1 else f"{start:X}-{end - 1:X}"
                    for start, end in ranges_of(current ^ previous)
                )
            previous = current
    return history


def mapping_history(by_version: dict[str, dict[int, str]]) -> dict[str, dict[str, str]]:
    """Version -> code point -> its value, where that is new or changed."""
    history = {}
    previous: dict[int, str] = {}
    for version, current in by_version.items():
        if previous.keys() - current.keys():
            raise SystemExit(f"Unicode {version} removes a mapping, which the format cannot express")
        if changes := sorted(current.items() - previous.items()):
            history[version] = {f"{code_point:X}": value for code_point, value in changes}
        previous = current
    return history


def write(name: str, table: dict[str, dict[str, str]]) -> None:
    text = json.dumps(table, indent=0, separators=(",", ":"))
    (OUTPUT / f"{name}.json").write_text(text + "\n", encoding="ascii", newline="\n")


def generate(workspace: Path) -> None:
    normalization = read_normalization()
    sets, mappings = {}, {}
    for version, release in RELEASES.items():
        package = unpack(f"@unicode/unicode-{version}.0", release, workspace)
        sets[version] = read_sets(package, version)
        assigned = members(sets[version]["Binary_Property"]["Assigned"])
        mappings[version] = read_casing(package) | {
            name: {code_point: value for code_point, value in mapping.items() if code_point in assigned}
            for name, mapping in normalization.items()
        }
    for name in PROPERTIES:
        write(name.lower(), set_history({version: sets[version][name] for version in RELEASES}))
    for name in mappings[NEWEST]:
        write(name, mapping_history({version: mappings[version][name] for version in RELEASES}))
    write("aliases", read_aliases(workspace, {name: set(values) for name, values in sets[NEWEST].items()}))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        generate(Path(temporary))
