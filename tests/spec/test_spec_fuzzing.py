"""Whatever is wrong with a spec, loading and running it raises nothing but a TokspecError."""

import random
from contextlib import suppress
from functools import cache

import pytest

from tokspec.sources.specs import is_embedded, open_source, source_of
from tokspec_reference.errors import TokspecError
from tokspec_reference.spec import catalogue, load_spec
from tokspec_reference.tokenizer import MODES
from tokspec_reference.validation import schema

TEXTS = ["", " ", "The cat's 12 é<s></s><|endoftext|>", "\x00低😀\u0301▁ ##a\n"]
VALUES = [
    None,
    True,
    False,
    0,
    1,
    2,
    -1,
    99_999,
    2**40,
    "",
    " ",
    "a",
    "▁",
    "(",
    "a*",
    [],
    {},
    [0],
    [99_999],
    ["a"],
]
VALUES += [{"a": 1}, {"a": ""}, {"a": 1, "b": 1}, {" ": {"id": 0, "normalized": True, "lstrip": True}}]
VALUES += [[{"characters": "[a-z]", "like": "1"}], [{"characters": "", "like": "a"}]]


@cache
def embedded():
    specs = map(load_spec, catalogue().values())
    return [spec for spec in specs if is_embedded(spec) and "factors" not in spec.written]


def random_field(chooser, definition):
    """A key that the schema allows here, mostly with a value of the right type."""
    key, field = chooser.choice(list(definition["properties"].items()))
    field = schema("spec")["$defs"].get(field.get("$ref", "").rpartition("/")[2], field)
    if "properties" in field and chooser.random() < 0.7:
        inner, value = random_field(chooser, field)
        return f"{key}.{inner}", value
    types = {"boolean": bool, "integer": int, "string": str, "array": list, "object": dict}
    wanted = [types[name] for name in types if name in field.get("type", "boolean")]
    fitting = field.get("enum") or [value for value in VALUES if type(value) in wanted]
    return key, chooser.choice(fitting if chooser.random() < 0.9 else VALUES)


def random_change(chooser, spec):
    root, roll = schema("spec"), chooser.random()
    if roll < 0.4 and spec.get("model"):
        key, value = random_field(chooser, root["$defs"][f"{spec['model']['kind']}_model"])
        return f"model.{key}", value
    if roll < 0.7:
        return random_field(chooser, root)
    stage = chooser.choice(["normalize", "split", "decode.steps"])
    holder = (
        root["properties"]["decode"]["properties"]["steps"] if "." in stage else root["properties"][stage]
    )
    kind = chooser.choice(holder["items"]["oneOf"])["required"][0]
    fields = root["$defs"][f"{kind}_step"]["properties"]
    keys = [kind, *(key for key in fields if "$ref" not in fields[key] and chooser.random() < 0.3)]
    return stage, [dict(random_field(chooser, {"properties": {key: fields[key]}}) for key in keys)]


def run(tokenizer):
    for text in TEXTS:
        assert [piece.text for piece in tokenizer.pieces(text)] == tokenizer.split(text)
        for mode in MODES:
            with suppress(TokspecError):
                tokenizer.decode(tokenizer.encode(text, mode))


@pytest.mark.parametrize("seed", range(3))
def test_changed_fields(seed):
    chooser, ran = random.Random(seed), 0
    for _ in range(100):
        spec = chooser.choice(embedded())
        changes = dict(random_change(chooser, spec) for _ in range(chooser.randint(1, 3)))
        print(spec.name, changes)
        with suppress(TokspecError):
            run(source_of(spec.changed(changes), offline=True).tokenizer)
            ran += 1
    assert ran > 20


@pytest.mark.parametrize("seed", range(3))
def test_damaged_files(seed, tmp_path):
    chooser, path, refused = random.Random(seed), tmp_path / "damaged.yaml", 0
    scraps = [
        *(bytes([byte]) for byte in b"\n\t :-[]{}'\"\\&*!|>%#,?~0\x00\xff"),
        b"",
        b"null",
        b": ",
        b"\n- ",
    ]
    for _ in range(100):
        content = bytearray(catalogue()[chooser.choice(embedded()).name].read_bytes())
        for _ in range(chooser.randint(1, 3)):
            start = chooser.randrange(len(content))
            content[start : start + chooser.choice([0, 1, 5])] = chooser.choice(scraps)
        path.write_bytes(content)
        print(content)
        try:
            run(open_source(path, offline=True).tokenizer)
        except TokspecError as error:
            assert "damaged.yaml" in str(error) or "/catalogue/" in str(error) or "vocabulary" in str(error)
            refused += 1
    assert refused > 20
