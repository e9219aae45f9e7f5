import json
import random

import pytest

from random_patterns import chained_spans, random_pattern, step, texts_up_to
from support import run_tokspec, source, vocabulary_file
from tokspec.lint.checks import lint
from tokspec.sources.specs import is_embedded, open_source, source_of
from tokspec_reference.spec import catalogue, spec_from_fields

SHORT_READING = r"""tokspec: 1
name: short
dialect: python-re
unicode: {version: "15.0"}
split:
  - unmatched: drop
    pattern: '''s|''t|''re|''ve|''m|''ll|''d| ?[^\W\d_]+| ?\d+| ?[^\s\w]+|\s+(?!\S)|\s+'
"""


def splitter(*steps, **fields):
    steps = [{"pattern": step, "unmatched": "drop"} if isinstance(step, str) else step for step in steps]
    fields = {"tokspec": 1, "name": "test", "unicode": {"version": "16.0"}, "split": steps} | fields
    return source_of(spec_from_fields(fields))


def found(linted, check):
    return [(problem.severity, problem.text) for problem in lint(linted).problems if problem.check == check]


def test_the_lost_underscore_is_found_unaided(tmp_path):
    (tmp_path / "short.yaml").write_text(SHORT_READING)
    done = run_tokspec("lint", "short.yaml", "--format", "json", cwd=tmp_path)
    first = json.loads(done.stdout)["problems"][0]
    assert done.returncode == 1
    assert (first["severity"], first["check"], first["text"]) == ("error", "lost-character", "_")
    assert (first["place"], "the character U+005F" in first["message"]) == ("short.yaml:7", True)
    mended = SHORT_READING.replace(r"[^\s\w]+", r"(?:[^\s\w]|_)+")
    (tmp_path / "short.yaml").write_text(mended)
    done = run_tokspec("lint", "short.yaml", cwd=tmp_path)
    assert (done.returncode, "Proved for every text" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("steps", "lost"),
    [
        ([r" ?\w+| ?[^\s\w]+|\s+(?!\S)"], "\na"),
        ([r" ?\w+| ?[^\s\w]+"], " "),
        ([r"\p{L}+|\d+|[^\w\s]+"], "_"),
        ([r"."], "\n"),
        ([r"\w+|[^\w\s]+"], None),
        ([r"[a-z']+"], None),
        ([{"pattern": "_", "matches": "drop"}], None),
        ([{"pattern": "_", "matches": "drop"}, "[^_]"], None),
    ],
)
def test_a_loss_is_an_error_unless_it_is_meant(steps, lost):
    assert found(splitter(*steps), "lost-character") == ([("error", lost)] if lost else [])


def test_a_loss_that_normalizing_prevents_is_no_error():
    removed = splitter("[^_]", normalize=[{"replace": "_"}])
    assert found(removed, "lost-character") == [("warning", None)]
    partly = splitter("[^_~]", normalize=[{"replace": "_"}])
    assert found(partly, "lost-character") == [("error", "~")]


def test_proofs_and_dead_branches_agree_with_brute_force():
    chooser, texts, proved, dead = random.Random(0), texts_up_to(4), 0, 0
    for _ in range(20):
        pattern = random_pattern(chooser) + chooser.choice(["", "|.", r"|\s|\S"])
        problems, proofs = lint(splitter(pattern, dialect="python-regex"))
        cut = step(pattern)
        if proofs:
            proved += 1
            assert all(sum(b - a for a, b in chained_spans([cut], text)) == len(text) for text in texts)
        winners = {branch for text in texts for branch in cut.branches(text).values()}
        for problem in problems:
            if problem.check == "lost-character":
                assert "".join(cut.pieces(problem.text)) != problem.text
            if problem.check == "dead-branch":
                dead += 1
                branch = problem.message.split("`")[1]
                assert branch not in winners or cut.pattern.branches.count(branch) > 1, pattern
    assert proved > 1 and dead > 1


def test_a_dead_branch_names_the_one_that_hides_it():
    (problem,) = lint(splitter({"pattern": "'t|'twas|x"})).problems
    assert (problem.check, problem.text) == ("dead-branch", "'twas")
    assert "Branch 2" in problem.message and "`'t` does" in problem.message
    assert found(splitter({"pattern": r"\d"}, {"pattern": r"\d\d|a"}), "dead-branch") == [("warning", "00")]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("[0-9]{1,3}+", [("warning", "0000")]),
        ("a$", [("warning", "a\n")]),
        ("^a", [("warning", "\na")]),
        ("[ \n]++$", []),
        (r"\s", [("note", "\x1c")]),
    ],
)
def test_a_construct_counts_only_where_its_reading_changes_a_match(pattern, expected):
    assert found(splitter({"pattern": pattern}), "dialect") == expected


def test_a_quadratic_pattern_and_its_fix():
    assert len(found(splitter(normalize=[{"replace": " +$"}]), "slow-run")) == 1
    assert found(splitter(normalize=[{"replace": "(?<! ) +$"}]), "slow-run") == []


def test_what_is_beyond_reach_is_said_and_not_proved():
    problems, proofs = lint(splitter(r"(?<=\ba)b|[\s\S]"))
    assert (problems[0].check, proofs) == ("not-checked", [])


def test_a_spec_of_many_hopeless_steps_is_given_up_on():
    problems = lint(splitter(*[r"(?<=\ba)b"] * 50)).problems
    assert [p.message.endswith("Later steps were not tried.") for p in problems] == [False, False, True] * 2


def test_tokens_that_the_split_cuts():
    assert found(open_source("tiny-gpt2"), "unreachable-token") == []
    ((severity, text),) = found(open_source("tiny-gpt2", {"split.0": {"pattern": " "}}), "unreachable-token")
    assert (severity, text[0]) == ("warning", " ")


def test_tokens_that_merging_misses():
    linted = open_source("tiny-gpt2")
    linted.vocabulary.ids["zqzq"] = 9999
    assert found(linted, "unreachable-token") == [("note", "zqzq")]


def test_byte_tokens_are_reachable():
    assert found(open_source(vocabulary_file("mistral_v1.tokenizer.json")), "unreachable-token") == []


def test_a_special_id_that_the_model_can_give():
    assert found(open_source("bytes", {"special_tokens": {"<end>": 3}}), "reachable-special") == [
        ("warning", "\x03")
    ]
    assert found(open_source("bytes", {"special_tokens": {"<end>": 256}}), "reachable-special") == []
    number = open_source("tiny-gpt2").vocabulary.ids["Ġthe"]
    clashing = open_source("tiny-gpt2", {"special_tokens": {"<end>": number}})
    assert found(clashing, "reachable-special") == [("warning", " the")]


def test_round_trips():
    assert found(open_source("tiny-sp-bpe"), "round-trip") == [("note", "▁")]
    broken = open_source("tiny-sp-bpe", {"decode.steps": []})
    ((_, text),) = [problem for problem in found(broken, "round-trip") if problem[0] == "warning"]
    assert broken.tokenizer.decode(broken.tokenizer.encode(text)) != text
    assert found(open_source("characters", {"model.unknown": "drop"}), "unknown-input")[0][0] == "warning"
    assert found(open_source("characters", {"model.unknown": "error"}), "unknown-input")[0][0] == "warning"


@pytest.mark.parametrize(
    "name", [n for n in catalogue() if is_embedded(open_source(n).spec)] + ["cl100k_base"]
)
def test_the_catalogue_raises_no_false_alarm(name):
    problems = lint(source(name)).problems
    # tokenizers does read cl100k_base's {1,3}+ differently.
    assert {(p.check, p.text) for p in problems if p.severity != "note"} <= {("dialect", "0000")}
