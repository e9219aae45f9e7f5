import json

import pytest

from support import run_tokspec, source
from tokspec.cases.generators.characters import generate_all
from tokspec.cases.material import Material
from tokspec.cases.model import CaseGroup, Suite
from tokspec.cases.stored import stored_suite
from tokspec.cases.suite import build_suite
from tokspec.sources.specs import open_source
from tokspec_adapters.storage import cache_folder
from tokspec_reference.unicode.charset import EVERYTHING


def test_cases_are_the_same_each_time_and_an_engine_passes_them(tmp_path):
    tiktoken = pytest.importorskip("tiktoken")
    from benchmarks.peers import tiktoken_arguments

    runs = [
        run_tokspec(
            "cases", "tiny-bpe", env={"TOKSPEC_CACHE": str(tmp_path / seed), "PYTHONHASHSEED": seed}
        ).stdout
        for seed in "12"
    ]
    assert runs[0] == runs[1]
    cases = [json.loads(line) for line in runs[0].splitlines()]
    assert len({case["id"] for case in cases}) == len(cases)
    assert {case["mode"] for case in cases} == {"plain", "special", "framed"}
    tiny = source("tiny-bpe")
    engine = tiktoken.Encoding("tiny", **tiktoken_arguments(tiny), special_tokens=tiny.spec["special_tokens"])
    for case in cases:
        allowed = set() if case["mode"] == "plain" else "all"
        assert engine.encode(case["text"], allowed_special=allowed, disallowed_special=()) == case["ids"]
        assert "".join(case.get("pieces", [case["text"]])) == case["text"]


def test_the_standard_suite_is_small_and_reaches_the_vocabulary():
    cl100k = source("cl100k_base")
    groups = [group for group in build_suite(cl100k).groups if group.op == "encode" and not group.are_long]
    texts = [text for group in groups for text in group.inputs]
    assert len(texts) <= 100_000
    assert len("".join(texts).encode()) <= 5_000_000
    reached = {number for group in groups for ids in group.expected for number in ids}
    # Thirteen bytes never occur in UTF-8.
    assert len(set(cl100k.vocabulary.tokens) - reached) <= 20


def test_exhaustive_depth_holds_every_scalar_value():
    [made] = generate_all(Material(source("tiny-gpt2").tokenizer))
    assert len(set("".join(made.texts))) == len(EVERYTHING) == 1_112_064


def test_a_pattern_beyond_the_automaton_is_marked_not_proved():
    wide = open_source("gpt2-pattern", {"split": [{"pattern": r"\p{N}{1,20000}|\P{N}"}]})
    assert any("not proved" in line for line in build_suite(wide).coverage)
    assert not any("not proved" in line for line in build_suite(source("gpt2-pattern")).coverage)


def test_a_damaged_cache_is_rebuilt(tmp_path, monkeypatch):
    monkeypatch.setenv("TOKSPEC_CACHE", str(tmp_path))
    suite = Suite([CaseGroup("group", "encode", "any", ["a"], [[64]])], [])
    stored_suite("key", lambda: suite)
    assert stored_suite("key", lambda: pytest.fail("it was built again")) == suite
    [file] = cache_folder("suites").iterdir()
    file.write_bytes(file.read_bytes().replace(b"[64]", b"[65]"))
    assert stored_suite("key", lambda: suite) == suite
