"""Faults of the benchmark's second set that once passed or got no cause."""

from dataclasses import replace

import pytest
from benchmarks.faults import habits
from benchmarks.faults.planted import ranks_faults, setting
from benchmarks.faults.ports import RanksPort

import tokspec
from support import source
from tokspec.cases.generators import added_tokens, characters, lookalikes
from tokspec.cases.material import Material

pytestmark = pytest.mark.tokenizers_0

FAULTS = {fault.name: fault for fault in habits.habit_faults()}


def is_caught(fault, generator):
    port, reference = fault.build(), source(fault.spec).tokenizer
    texts = next(generator.generate(Material(reference))).texts
    return any(
        port.encode(text, mode) != reference.encode(text, mode)
        for text in texts
        for mode in (port.modes if reference.holds_token(text) else ["plain"])
    )


@pytest.mark.parametrize(
    ("name", "spec", "generator"),
    [
        ("object-as-cache", "tiny-gpt2", lookalikes),
        ("byte-names-in-text", "tiny-sp-bpe", lookalikes),
        ("unicode-newlines", "llama3", characters),
        ("normalizes-before-added-tokens", "qwen3", added_tokens),
        ("bos-not-repeated", "tekken", added_tokens),
    ],
)
def test_a_habit_is_caught_and_the_right_port_is_not(name, spec, generator):
    fault = replace(FAULTS[name], spec=spec)
    assert is_caught(fault, generator)
    assert not is_caught(replace(fault, plant=setting()), generator)


def findings_of(port):
    class Engine:
        modes = port.modes

        def encode(self, text, mode="plain"):
            return port.encode(text, mode)

    return tokspec.check(port.spec, Engine(), golden=False).results[0].findings


def test_a_prefix_space_left_out_before_a_space_is_one_cause():
    [finding] = findings_of(replace(FAULTS["no-prefix-before-a-space"], spec="tiny-sp-bpe").build())
    assert finding.cause == "prefix-space"


def test_normalizing_before_special_tokens_are_found_is_one_cause():
    port = next(fault for fault in ranks_faults("tiny-bpe") if fault.name == "nfc").build()
    [finding] = findings_of(port)
    assert finding.cause == "normalization"
    text = "<|endoftext|>\u0338"
    assert tokspec.load("tiny-bpe", finding.changes).encode(text, "special") == port.encode(text, "special")


def test_text_that_is_nearly_a_special_token_runs_in_special_mode():
    port = RanksPort("tiny-bpe")
    port.special["<|ENDOFTEXT|>"] = 999_999
    port.build()
    [finding] = findings_of(port)
    assert (finding.text, finding.mode) == ("<|ENDOFTEXT|>", "special")
