"""A bad spec gives its file, line and field, and the likely fix."""

import pytest

import tokspec
from support import run_tokspec
from tokspec.cases.written import user_cases
from tokspec.sources.specs import open_source
from tokspec_reference.documents import MAX_BYTES
from tokspec_reference.errors import TokspecError
from tokspec_reference.overriding import MAX_EXTENDS

HEAD = 'tokspec: 1\nname: mine\nunicode: {version: "16.0"}\n'
CHILD = "tokspec: 1\nname: mine\nextends: tiny-gpt2\n"
HASH = "a" * 64
BOMB = "a0: &a0 [x, x, x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))

# The content, how the message goes on after the file's name, and what else it holds.
BAD_SPECS = {
    "unknown key": (HEAD + "splt: []", ":4: splt: unknown key", "Did you mean split?"),
    "unknown option": (HEAD + "split:\n- pattern: a\n  match: drop", ":6: split.0.match:", "mean matches?"),
    "unknown step": (HEAD + "split:\n- matches: drop\n  patern: a", ":5: split.0:", "Did you mean pattern?"),
    "key at the wrong level": (HEAD + "dollar: line-end", ":4: dollar:", "It belongs under regex."),
    "two steps in one": (HEAD + "split:\n- pattern: a\n  form: NFC", ":5: split.0:", "with a dash"),
    "duplicate key": (HEAD + "name: other", ":4: name: duplicate key", "first given on line 2"),
    "duplicate token": (HEAD + "added_tokens:\n  a: 1\n  'a': 2", ":6: added_tokens.a:", "Remove one"),
    "token of both sorts": (
        HEAD + "special_tokens: {a: 1}\nadded_tokens: {a: 2}",
        ":5: added_tokens.a:",
        "also",
    ),
    "missing key": ("tokspec: 1\nname: mine", ":1: the key unicode is missing", '{version: "16.0"}'),
    "missing hash": (HEAD + "vocabulary: {format: tiktoken}", ":4: vocabulary:", "sha256sum"),
    "missing vocabulary": (HEAD + "model: {kind: bpe}", ":4: model:", "needs a vocabulary"),
    "wrong case": (HEAD + "normalize: [{form: nfc}]", ":4: normalize.0.form:", "Did you mean NFC?"),
    "unknown version": (CHILD + "unicode: {version: 19}", ":4: unicode.version:", "Choose from: 8.0, "),
    "version 3.10": (CHILD + "unicode: {version: 3.10}", ':4: unicode.version: "3.10"', "Choose from"),
    "no is not false": (CHILD + "model: {byte_fallback: no}", ":4: model.byte_fallback:", "true or false"),
    "007 is not a number": (HEAD + "added_tokens: {a: 007}", ":4: added_tokens.a:", 'not "007"'),
    "no dash": (HEAD + "split:\n  pattern: a", ":4: split: must be a list", "with a dash"),
    "bare value": (HEAD + "model: bpe", ":4: model: must be a mapping", "{kind: ...}"),
    "null": (HEAD + "split:", ":4: split: has no value", "remove it"),
    "too small": (CHILD + "split: {0: {digit_group: 0}}", ":4: split.0.digit_group:", "at least 1"),
    "empty token": (HEAD + "added_tokens: {'': 1}", ":4: added_tokens:", "a key must have at least 1"),
    "bad unknown": (CHILD + "model: {unknown: none}", ":4: model.unknown:", "an id, drop or error"),
    "prefix without a list": (
        CHILD + "model: {merge_order: rank, continuation_prefix: x}",
        ":4: model.continuation_prefix:",
        "merge_order: list",
    ),
    "series without n": (HEAD + "added_tokens: {a: {id: 1, numbers: [1, 2]}}", ":4: added_tokens.a:", "{n}"),
    "open group": (HEAD + "split:\n- pattern: 'x(a'", ":5: split.0.pattern: at character 2", "Add a )."),
    "unquoted class": (HEAD + "split:\n- pattern: [a-z]", ":5: split.0.pattern:", "in quotes"),
    "unquoted pattern": (HEAD + "split:\n- pattern: [a-z]+", ":5: not valid YAML", "'single quotes'"),
    "double-quoted pattern": (HEAD + 'split:\n- pattern: "\\p{L}"', ":5: not valid YAML", "'single quotes'"),
    "bad read_as": (
        CHILD + "unicode:\n  read_as: [{characters: ab, like: c}]",
        ":5: unicode.read_as.0.characters:",
        "not a single character class",
    ),
    "short hash": (HEAD + "vocabulary: {format: tiktoken, sha256: abc}", ":4: vocabulary.sha256:", "64 hex"),
    "wrong hash": (
        HEAD + f"vocabulary:\n  format: tiktoken\n  file: mine.yaml\n  sha256: {HASH}",
        ":7: vocabulary.sha256: wrong hash",
        "write that hash here",
    ),
    "no such file": (
        HEAD + f"vocabulary: {{format: tiktoken, sha256: {HASH}}}",
        ":4: vocabulary.sha256:",
        "TOKSPEC_VOCAB_PATH",
    ),
    "misspelt parent": (HEAD + "extends: gtp2", ":4: extends:", "Did you mean gpt2?"),
    "missing parent": (HEAD + "extends: base.yaml", ":4: extends:", "this spec's folder"),
    "two parents": (HEAD + "extends: [gpt2, t5]", ":4: extends:", "one catalogue name"),
    "long parent": (HEAD + "extends: " + "a" * 5000, ":4: extends:", "is no file"),
    "circle": (HEAD + "extends: mine.yaml", ":4: extends:", "Break the circle"),
    "no such position": (CHILD + "split:\n  3: {}", ":5: split.3:", "a position below 1"),
    "padded position": (CHILD + "split: {00: {}}", ":4: split.00:", "a position below 1"),
    "newer format": ("tokspec: 2\nnew_field: 1", ":1: tokspec: format 2", "Upgrade"),
    "empty file": ("", ": not a spec", "tokspec: 1"),
    "tab": (HEAD + "split:\n\t- pattern: a", ":5: not valid YAML", "not tabs"),
    "no-break spaces": (HEAD + "regex:\n\xa0\xa0dot: newline", r":5: \xa0\xa0dot:", "plain spaces"),
    "no space after a colon": ("tokspec:\xa01\nname: mine", ":2: not valid YAML", "colon and plain space"),
    "open quote": (HEAD + "description: 'a\nsplit: []\n\n", ":4: not valid YAML", "never closed"),
    "open bracket": (HEAD + "frame: {before: [1]\nsplit: []\n", ":4: not valid YAML", "Close the bracket"),
    "surrogate": (HEAD + 'description: "\\ud83d\\ude00"', ":4: not valid YAML", r"\U0001F600"),
    "control character": (HEAD + "description: a\x01", ":4: not YAML text", r'"\u0001"'),
    "Latin-1": (HEAD.encode() + b"description: caf\xe9 au lait", ":4: not YAML text", "UTF-8"),
    "terminal escape in a key": (HEAD + '"\\e[2J": 1', r":4: \x1b[2J: unknown key", ""),
    "second document": (HEAD + "---\nname: other", ":5: a second YAML document", "one to a file"),
    "tag": (HEAD + "description: !!python/name:len ''", ":4: description:", "as a tag"),
    "alias of itself": (HEAD + "a: &a [*a]", ":4: a.0:", "put it in quotes"),
    "alias bomb": (HEAD + BOMB, ":10: more than 500,000 values", "aliases"),
    "deep nesting": (HEAD + "a: " + "[" * 40 + "]" * 40, ":4: a: nested", "32 levels"),
    "endless nesting": (HEAD + "a: " + "[" * 100_000, ":4: ", "32 levels"),
    "huge file": (HEAD + "#" * MAX_BYTES, ": a YAML file", "8,000,000 bytes"),
    "too many steps": (HEAD + "split: [" + "{pattern: a}," * 20_000 + "]", ":4: split:", "at most 200 items"),
}


@pytest.mark.parametrize("kind", BAD_SPECS)
def test_message(kind, tmp_path):
    content, start, fix = BAD_SPECS[kind]
    (path := tmp_path / "mine.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(TokspecError) as caught:
        assert open_source(path, offline=True).tokenizer
    message = str(caught.value).removeprefix(str(path))
    assert message.startswith(start) and fix in message and len(message) < 1000


def test_an_inherited_fault_names_the_parent(tmp_path):
    (tmp_path / "base.yaml").write_text(HEAD + "split:\n- pattern: '('")
    (tmp_path / "mine.yaml").write_text(HEAD + "extends: base.yaml")
    with pytest.raises(TokspecError, match=r"base\.yaml:5: split\.0\.pattern"):
        open_source(tmp_path / "mine.yaml")


def test_an_empty_file_of_cases(tmp_path):
    (path := tmp_path / "own.yaml").touch()
    with pytest.raises(TokspecError, match=r"the file is empty\. Start it with `cases:`"):
        user_cases([path])


def test_a_chain_has_a_limit(tmp_path):
    (tmp_path / "0.yaml").write_text(HEAD)
    for number in range(1, MAX_EXTENDS + 2):
        (tmp_path / f"{number}.yaml").write_text(HEAD + f"extends: {number - 1}.yaml")
    assert open_source(tmp_path / f"{MAX_EXTENDS}.yaml").spec.name == "mine"
    with pytest.raises(TokspecError, match=f"more than {MAX_EXTENDS} specs"):
        open_source(tmp_path / f"{MAX_EXTENDS + 1}.yaml")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"unicode.versoin": "15.0"}, "unicode.versoin: unknown key. Did you mean version?"),
        ({"version": "15.0"}, "version: unknown key. It belongs under authority or unicode."),
        ({"split.5.pattern": "a"}, "split.5: the spec has no such field"),
        ({"name.x": 1}, "name.x: the spec has no such field"),
        ({"normalize.form": "NFC"}, "normalize: must be a list"),
        ({"split": [{"pattern": "("}]}, "split.0.pattern: at character 1"),
        ({"extends": "gpt2"}, "extends: only a spec file can extend another"),
        ({"normalize": [{"prepend": "\udc80"}]}, "normalize: a lone surrogate is not text"),
    ],
)
def test_a_bad_override_blames_no_file(changes, message):
    with pytest.raises(TokspecError) as caught:
        open_source("tiny-gpt2", changes)
    assert str(caught.value).startswith(f"--set: {message}")


def test_the_command_line_prints_the_message_and_exits_2(tmp_path):
    (tmp_path / "mine.yaml").write_text(HEAD + "splt: []")
    done = run_tokspec("encode", "mine.yaml", "text", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "mine.yaml:4: splt: unknown key. Did you mean split?" in done.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("model: {merge_order: score}", "model.merge_order: the vocabulary has no scores"),
        ("model: {merge_order: list, unknown: 99999}", "model.unknown: the vocabulary has no id 99999"),
        ("model: {kind: unigram}", "model.kind: unigram needs a vocabulary with a finite score"),
        ("normalize: [{character_map: nfkc}]", "normalize.0.character_map: the vocabulary file has no"),
    ],
)
def test_a_field_that_the_vocabulary_cannot_serve_has_its_line(tmp_path, line, message):
    (path := tmp_path / "mine.yaml").write_text(f"tokspec: 1\nname: mine\nextends: tiny-gpt2\n{line}\n")
    with pytest.raises(tokspec.TokspecError, match=f"mine.yaml:4: {message}"):
        tokspec.load(path)
