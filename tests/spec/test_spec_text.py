"""SPEC.md cannot drift: its examples run, and its tables and links are checked."""

import json
import re
import struct
from base64 import b64encode
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

import pytest

from support import ROOT
from tokspec.sources.specs import open_source
from tokspec_reference.documents import parse_document
from tokspec_reference.errors import PatternError, TokspecError
from tokspec_reference.pattern.parser import parse
from tokspec_reference.semantics import DIALECTS, Semantics
from tokspec_reference.streaming import StreamDecoder
from tokspec_reference.validation import schema

PAGE = ROOT / "spec" / "SPEC.md"
TEXT = PAGE.read_text(encoding="utf-8")
EXAMPLES = [parse_document(block, "SPEC.md").data for block in re.findall(r"(?s)```yaml\n(.*?)```", TEXT)]
PROSE = re.sub(r"(?s)```.*?```", "", TEXT)


def compile_map(replacements):
    """The layout under "Compiled maps", with a block of 256 units for each prefix of a key."""
    keys = {key.encode(): value.encode() + b"\0" for key, value in replacements.items()}
    prefixes = sorted({key[:length] for key in keys for length in range(len(key) + 1)})
    bases = {prefix: 256 * (number + 1) for number, prefix in enumerate(prefixes)}
    units, strings = [0] * 256 * (len(bases) + 1), b""
    units[0] = bases[b""] << 10
    for prefix in prefixes[1:]:
        index = bases[prefix[:-1]] ^ prefix[-1]
        units[index] = (index ^ bases[prefix]) << 10 | (prefix in keys) << 8 | prefix[-1]
        if prefix in keys:
            units[bases[prefix]] = 1 << 31 | len(strings)
            strings += keys[prefix]
    return b64encode(struct.pack(f"<{len(units) + 1}I", 4 * len(units), *units) + strings).decode()


def write_spec(example, folder):
    fields = {"tokspec": 1, "name": "example", "unicode": {"version": "16.0"}} | example["spec"]
    if tables := dict(example.get("vocabulary", {})):
        if "scores" in tables:
            tables["scores"] = list(map(float, tables["scores"]))
        maps = {name: compile_map(entries) for name, entries in tables.get("character_maps", {}).items()}
        content = json.dumps(tables | {"tokspec_vocabulary": 1, "character_maps": maps}).encode()
        (folder / "vocabulary.json").write_bytes(content)
        fields["vocabulary"] = {"format": "tokspec-json", "sha256": sha256(content).hexdigest()}
    (path := folder / "example.yaml").write_text(json.dumps(fields, ensure_ascii=False), encoding="utf-8")
    return path


def outcome(path, result):
    """The entry as the reference would write it."""
    tokenizer, text = open_source(path, result.get("set")).tokenizer, result.get("text")

    def ids():
        return result["ids"] if text is None else tokenizer.encode(text, result.get("mode", "plain"))

    def stream():
        decoder = StreamDecoder(tokenizer)
        return [*map(decoder.step, ids()), decoder.finish()]

    stages = {
        "normalized": lambda: tokenizer.normalize(text),
        "pieces": lambda: tokenizer.split(text),
        "spans": lambda: [[piece.start, piece.end] for piece in tokenizer.pieces(text)],
        "branches": lambda: [piece.branch for piece in tokenizer.pieces(text)],
        "ids": ids,
        "decoded": lambda: tokenizer.decode(ids()),
        "stream": stream,
        "refused": lambda: result.keys() & {"text", "ids"} and tokenizer.decode(ids()),
    }
    return result | {key: stages[key]() for key in result.keys() - {"set", "text", "mode"}}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["example"])
def test_example(example, tmp_path):
    path = write_spec(example, tmp_path)
    assert example["results"]
    for result in example["results"]:
        if "refused" in result:
            with pytest.raises(TokspecError, match=re.escape(result["refused"])):
                outcome(path, result)
        else:
            assert outcome(path, result) == result


def test_examples_have_distinct_names():
    names = [example["example"] for example in EXAMPLES]
    assert len(set(names)) == len(names) > 30


def names_in(definition):
    if isinstance(definition, dict):
        yield from definition.get("properties", ())
        yield from definition.get("enum", ())
        definition = list(definition.values())
    for inner in definition if isinstance(definition, list) else ():
        yield from names_in(inner)


def test_every_field_and_value_of_the_schema_is_defined():
    in_code = {word for span in re.findall("`([^`\n]+)`", PROSE) for word in re.split(r"[ :]|\.(?!\d)", span)}
    assert set(names_in(schema("spec"))) - in_code == set()


def table_under(heading):
    section = PROSE.partition(f"# {heading}\n")[2].partition("\n#")[0]
    rows = [re.split(r"(?<!\\)\|", line)[1:-1] for line in section.splitlines() if line.startswith("| ")]
    return [[cell.strip(" *`").replace(r"\|", "|") for cell in row] for row in rows]


def test_the_table_of_dialects_is_the_references():
    (_, *dialects), *rows = table_under("Dialects")
    assert dialects == list(DIALECTS)
    for column, dialect in enumerate(dialects, 1):
        preset = asdict(Semantics("16.0", **DIALECTS[dialect]))
        del preset["version"], preset["read_as"]
        assert {row[0]: row[column] for row in rows} == {key: str(v).lower() for key, v in preset.items()}


@pytest.mark.parametrize(("construct", "pattern"), table_under("Refused constructs")[1:])
def test_constructs_are_refused_by_name(construct, pattern):
    with pytest.raises(PatternError, match=f": {re.escape(construct)}.* is not defined"):
        parse(pattern, Semantics("16.0"))


def test_links_lead_somewhere():
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", PROSE):
        target = PAGE.parent / Path(file or PAGE.name)
        assert target.exists(), file
        headings = re.findall(r"(?m)^#+ (.+)", target.read_text(encoding="utf-8")) if anchor else [""]
        assert headings and anchor in [heading.lower().replace(" ", "-") for heading in headings], anchor
