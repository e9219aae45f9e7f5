"""Specs as people save them, `extends`, and `--set`."""

import pytest

from support import run_tokspec
from tokspec.cases.written import user_cases
from tokspec.sources.specs import open_source
from tokspec_reference.spec import catalogue, load_spec, spec_from_fields

HEAD = "tokspec: 1\nname: mine\n"
WHOLE = HEAD + "unicode: {version: 16.0}\n"
SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "markers": lambda text: f"%YAML 1.1\n---\n{text}...\n".encode(),
    "closing dashes": lambda text: f"---\n{text}---\n".encode(),
}


@pytest.fixture
def load(tmp_path):
    def load(content, name="mine.yaml"):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_spec(path)

    return load


@pytest.mark.parametrize("name", catalogue())
def test_the_catalogue_is_valid(name):
    """Loading trusts it, so it is validated here."""
    spec = load_spec(catalogue()[name])
    assert spec_from_fields(spec.written).name == name


@pytest.mark.parametrize("way", SAVED_AS)
def test_how_a_file_is_saved_changes_nothing(way, load, tmp_path):
    spec = load(SAVED_AS[way](WHOLE + "description: |\n  a\n  b\nnormalize:\n  - prepend: ▁😀\n"))
    assert (spec["description"], spec["normalize"][0]["prepend"]) == ("a\nb\n", "▁😀")
    (path := tmp_path / "own.yaml").write_bytes(SAVED_AS[way]('cases:\n- name: a\n  text: "é\\r\\n"\n'))
    assert [case.text for case in user_cases([path])] == ["é\r\n"]


@pytest.mark.parametrize("version", ["16", "16.0", '"16.0"', "16.0.0", "'16'"])
def test_spellings_of_a_version(version, load):
    assert load(HEAD + f"unicode: {{version: {version}}}").semantics().version == "16.0"


@pytest.mark.parametrize(
    "word",
    [
        "no",
        "on",
        "007",
        "3.10",
        "16",
        "-5",
        "1_000",
        "0x1F",
        "1e3",
        "12:30",
        "2024-01-01",
        "True",
        "null",
        "~",
    ],
)
def test_unquoted_text_stays_as_written(word, load, tmp_path):
    spec = load(WHOLE + f"normalize:\n- prepend: {word}\n- substitute:\n    {word}: {word}\n")
    assert (spec["normalize"][0]["prepend"], spec["normalize"][1]["substitute"]) == (word, {word: word})
    (path := tmp_path / "own.yaml").write_text(f"cases:\n- name: a\n  text: {word}\n")
    assert [case.text for case in user_cases([path])] == [word]


def test_many_unquoted_numbers_are_all_restored(load):
    spec = load(WHOLE + f"split: [{{pattern: '{{contractions}}', contractions: {{list: {[*range(100)]}}}}}]")
    assert spec["split"][0]["contractions"]["list"] == list(map(str, range(100)))


def test_an_alias_is_a_copy(load):
    spec = load(WHOLE + "split: [&step {pattern: a}, *step]").changed({"split.0.pattern": "b"})
    assert [step["pattern"] for step in spec["split"]] == ["b", "a"]


def test_a_child_merges_mappings_and_drops_what_describes_the_parent(load):
    spec = load(HEAD + "extends: t5\nspecial_tokens: {<pad>: null, <x>: 9}\nmodel: {ties: shortest}")
    assert spec["special_tokens"] == {"</s>": 1, "<unk>": 2, "<x>": 9}
    assert (spec["model"]["precision"], spec["model"]["ties"]) == ("float32", "shortest")
    assert spec.written.keys().isdisjoint({"authority", "published", "description", "extends"})


def test_a_list_is_replaced_or_changed_by_position(load):
    def steps(change):
        return load(HEAD + f"extends: mistral-v1\nnormalize: {change}").written["normalize"]

    assert steps("[{form: NFC}]") == [{"form": "NFC"}]
    assert steps("{0: {prepend: 7}, 1: null}") == [{"prepend": "7"}]


def test_another_model_or_file_inherits_nothing(load):
    spec = load(
        HEAD + f"extends: t5\nmodel: {{kind: bpe}}\nvocabulary: {{format: tiktoken, sha256: {'A' * 64}}}"
    )
    assert spec.written["model"] == {"kind": "bpe"}
    assert spec.written["vocabulary"] == {"format": "tiktoken", "sha256": "a" * 64}


def test_a_token_named_like_a_field_is_only_a_token(load):
    load(WHOLE + "added_tokens: {kind: 1, other: 2}", "base.yaml")
    spec = load(HEAD + "extends: base.yaml\nadded_tokens: {kind: 3}")
    assert spec["added_tokens"] == {"kind": 3, "other": 2}


def test_null_removes_what_the_parent_never_had(load):
    assert load(HEAD + "extends: bytes\ndecode: {steps: null}")["decode"]["steps"] == [{"bytes": "display"}]


def test_a_path_starts_from_the_file_that_holds_it(load, tmp_path):
    load(HEAD + "extends: tiny-gpt2", "bases/first.yaml")
    load(HEAD + "extends: first.yaml", "bases/second.yaml")
    load(HEAD + "extends: bases/second.yaml")
    child, parent = (open_source(name).tokenizer for name in (tmp_path / "mine.yaml", "tiny-gpt2"))
    assert child.encode("the cat") == parent.encode("the cat")


def test_an_override_leaves_the_original_alone():
    spec = load_spec(catalogue()["smollm2"])
    changed = spec.changed({"split.contractions.case_fold": True, "decode": None, "unicode.version": 15})
    assert changed["split"][1]["contractions"]["case_fold"] and changed.semantics().version == "15.0"
    assert "decode" not in changed.written
    assert spec.written == load_spec(catalogue()["smollm2"]).written


def test_set_on_the_command_line():
    settings = ["split=[{pattern: x, unmatched: drop}]", "split.0.pattern=[a-b]", "normalize=[{prepend: a}]"]
    done = run_tokspec("encode", "bytes", "b c", *(f"--set={setting}" for setting in settings))
    assert done.stdout.translate(str.maketrans("[],", "   ")).split() == ["97", "98"]
