"""A sample of the benchmark's faults, on the embedded vocabularies. The ports are real engines."""

import pytest
from benchmarks.faults.planted import pieces_faults, ranks_faults, setting, wordpiece_faults
from benchmarks.faults.ports import RanksPort

import tokspec
from tokspec.diagnosis.causes import causes

pytestmark = pytest.mark.tokenizers_0

FAULTS = {
    f"{fault.spec}/{fault.name}": fault
    for fault in [
        *ranks_faults("tiny-bpe"),
        *wordpiece_faults("tiny-wordpiece"),
        *pieces_faults("tiny-unigram", True),
    ]
}


def findings_of(port):
    class Plain:
        def encode(self, text):
            return port.encode(text, "plain")

    [result] = tokspec.check(port.spec, Plain(), golden=False).results
    assert result.cases, result.reason
    return result.findings


@pytest.mark.parametrize(
    "name",
    [
        "tiny-bpe/digits-by-2",
        "tiny-bpe/unicode-15.1",
        "tiny-bpe/javascript-spaces",
        "tiny-bpe/no-titlecase",
        "tiny-bpe/no-lookahead",
        "tiny-bpe/nfc",
        "tiny-bpe/special-in-plain",
        "tiny-bpe/adds-bos",
        "tiny-bpe/ids-shifted",
        "tiny-bpe/chunks-of-512",
        "tiny-bpe/missing-late-token",
        "tiny-wordpiece/word-limit-99",
        "tiny-unigram/no-dummy-prefix",
    ],
)
def test_a_fault_is_caught_and_gets_no_wrong_cause(name):
    fault = FAULTS[name]
    named = {finding.cause for finding in findings_of(fault.build())}
    assert named == {fault.cause or "unexplained"}
    assert named <= causes().keys()


def test_a_right_port_gets_no_finding():
    port = RanksPort("tiny-bpe")
    setting(choose=min)(port)
    port.build()
    assert findings_of(port) == []


def test_several_causes_are_named_at_once():
    port = RanksPort("tiny-bpe")
    for name in ("digits-by-2", "nfc", "unicode-15.1"):
        FAULTS[f"tiny-bpe/{name}"].plant(port)
    port.build()
    assert {finding.cause for finding in findings_of(port)} == {
        "digit-group",
        "normalization",
        "unicode-version",
    }
