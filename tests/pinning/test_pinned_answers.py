"""What makes a pin fail, and what must not."""

import os
import time

import pytest

import tokspec
from tokspec.pinning import companion

SPEC = "tiny-gpt2"
TEXT = "a text of my own"
DIGITS = {"split.0.digit_group": 1}
CASE_FOLD = {"split.0.contractions.case_fold": True}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.yaml").write_text(f"cases:\n  - {{name: mine, text: {TEXT}}}\n")


def port(on=None, overrides=None, **more):
    """The reference, except on the texts in `on`."""
    tokenizer, on = tokspec.load(SPEC, overrides), on or {}

    def encode(text, mode):
        answer = on[text] if text in on else tokenizer.encode(text, mode)
        return answer() if callable(answer) else answer

    return tokspec.engine(encode, split=tokenizer.split, name="port", **more)


def pin(engine, **options):
    return tokspec.pin(SPEC, engine, depth="golden", cases="own.yaml", **options)


def check(engine, **options):
    return tokspec.check(SPEC, engine, lock="tokspec.lock", **options)


def failing(report):
    assert report.exit_status == 1, str(report)
    return [finding for finding in report.results[0].findings if not finding.accepted]


def right(text=TEXT):
    return tokspec.load(SPEC).encode(text)


def test_another_wrong_answer_on_the_same_text_fails():
    pin(port({TEXT: [1, 2]}))
    assert check(port({TEXT: [1, 2]})).ok
    report = check(port({TEXT: [1, 3]}))
    [finding] = failing(report)
    assert (finding.text, finding.expected, finding.actual, finding.count) == (TEXT, [1, 2], [1, 3], 1)
    assert "against the pin" in str(report)


def test_a_new_divergence_fails_and_so_does_a_vanished_one():
    pin(port({TEXT: [1]}))
    [finding] = failing(check(port()))
    assert (finding.cause, finding.expected, finding.actual) == ("vanished", [1], right())
    pin(port())
    [finding] = failing(check(port({TEXT: [1]})))
    assert (finding.cause, finding.expected, finding.actual) == ("unexplained", right(), [1])


def test_an_unchanged_engine_needs_neither_the_reference_nor_todays_cases(monkeypatch):
    engine = port(overrides=DIGITS, version="1")
    pinned = pin(engine).results[0]
    newer = port(overrides=DIGITS, version="2")
    monkeypatch.setattr("tokspec_adapters.source.build_tokenizer", None)
    monkeypatch.setattr("tokspec.cases.suite.build_suite", None)
    [result] = (report := check(newer)).results
    assert report.ok
    assert (result.version, result.cases) == ("2", pinned.cases)
    assert [(f.cause, f.accepted) for f in result.findings] == [("digit-group", True)]


def test_accept_tolerates_its_cause_and_nothing_else():
    pin(port())
    assert [f.cause for f in failing(check(port(overrides=DIGITS)))] == ["digit-group"]
    assert check(port(overrides=DIGITS), accept="digit-group").ok
    assert [f.text for f in failing(check(port({TEXT: [1]}, DIGITS), accept="digit-group"))] == [TEXT]
    both = port(overrides=DIGITS | CASE_FOLD)
    assert [f.cause for f in failing(check(both, accept="digit-group"))] == ["contraction-case"]


def test_only_what_is_new_is_blamed_and_an_accepted_cause_may_go():
    pin(port(overrides=DIGITS))
    both = port(overrides=DIGITS | CASE_FOLD)
    assert [f.cause for f in failing(check(both))] == ["contraction-case"]
    [finding] = failing(check(port()))
    assert finding.cause == "vanished" and "digit-group" in finding.summary
    assert check(port(), accept="digit-group").ok
    assert not check(port(), accept="contraction-case").ok


def test_a_pin_remembers_what_it_accepts():
    pin(port(), accept="digit-group")
    assert check(port(overrides=DIGITS)).ok


def test_another_vocabulary_is_one_finding_and_cannot_be_pinned():
    encode = tokspec.load(SPEC).encode
    split = tokspec.load(SPEC).split
    shifted = tokspec.engine(lambda text: [number + 1 for number in encode(text)], split=split, name="port")
    with pytest.raises(tokspec.TokspecError, match="another vocabulary"):
        pin(shifted)
    assert not os.path.exists("tokspec.lock")
    pin(port())
    assert [f.cause for f in failing(check(shifted))] == ["wrong-vocabulary"]


@pytest.mark.parametrize(
    ("cause", "stop"), [("crash", lambda: os._exit(3)), ("timeout", lambda: time.sleep(60))]
)
def test_a_pinned_stop_may_come_and_go_but_a_new_one_fails(cause, stop):
    pin(port({TEXT: stop}), timeout=1)
    assert check(port()).ok
    again = check(port({TEXT: stop}))
    assert again.ok and [f.cause for f in again.results[0].findings] == [cause]
    assert [f.actual for f in failing(check(port({TEXT: [1]})))] == [[1]]
    pin(port())
    assert [(f.cause, f.text) for f in failing(check(port({TEXT: stop})))] == [(cause, TEXT)]


def test_an_error_is_an_exact_answer_whatever_its_wording():
    pin(port({TEXT: lambda: 1 / 0}))
    assert check(port({TEXT: lambda: [][0]})).ok
    assert [f.cause for f in failing(check(port()))] == ["vanished"]


def test_a_long_text_may_be_slow_but_may_not_hang_or_change(tmp_path):
    long = "so long " * 800
    (tmp_path / "own.yaml").write_text(f"cases:\n  - {{name: mine, text: '{long}'}}\n")
    pin(port(), timeout=1)
    ids = right(long)
    assert check(port({long: lambda: time.sleep(1.2) or ids})).ok
    assert [f.cause for f in failing(check(port({long: lambda: time.sleep(60)}), timeout=0.5))] == ["timeout"]
    [finding] = failing(check(port({long: ids[:-1]})))
    assert len(ids) > 2_000 and (finding.expected, finding.actual) == (ids, ids[:-1])


def test_less_coverage_fails_and_more_does_not():
    decode = tokspec.load(SPEC).decode
    pin(port(modes=["plain", "special"], decode=decode))
    assert check(port(modes=["plain", "special", "framed"], decode=decode)).ok
    lost = failing(check(port()))
    assert {f.cause for f in lost} == {"lost-coverage"}
    assert sorted(f.failure for f in lost) == [
        "it no longer offers decode",
        "it no longer offers the special mode",
    ]


def test_a_stream_is_blamed_only_while_the_whole_decode_stands():
    decode = tokspec.load(SPEC).decode
    sound = port(decode=decode, stream=lambda ids: [decode(ids)])
    broken = port(decode=decode, stream=lambda ids: [decode([number]) for number in ids])
    pin(sound)
    assert [f.cause for f in failing(check(broken))] == ["streaming"]
    assert check(broken, accept="streaming").ok
    both = port(decode=lambda ids: decode(ids) + "?", stream=lambda ids: [decode(ids) + "?"])
    assert [f.cause for f in failing(check(both))] == ["unexplained"]
    pin(broken)
    [finding] = failing(check(sound))
    assert finding.cause == "vanished" and "pinned streaming finding" in finding.summary


def test_a_required_gap_cannot_be_decided():
    pin(port())
    assert check(port(), require="special,decode").exit_status == 2


def test_a_lone_surrogate_is_a_wrong_answer_like_any_other():
    decode = tokspec.load(SPEC).decode
    pin(port(decode=lambda ids: decode(ids).replace("own", "\ud800")))
    assert check(port(decode=lambda ids: decode(ids).replace("own", "\ud800"))).ok
    assert not check(port(decode=lambda ids: decode(ids).replace("own", "\ud801"))).ok


def test_cases_that_do_not_fit_are_left_out_and_that_is_stated(monkeypatch, tmp_path):
    def size():
        return sum(file.stat().st_size for file in tmp_path.glob("*.d/*"))

    pin(port())
    monkeypatch.setattr(companion, "MAX_BYTES", size() - 100)
    monkeypatch.setattr(companion, "_FEW_CASES", 1)
    whole = pin(port()).results[0].cases
    [result] = check(port()).results
    assert f"left_out: {whole - result.cases}\n" in (tmp_path / "tokspec.lock").read_text()
    assert result.verdict == "agrees" and "thinned" in result.not_tested
    assert size() <= companion.MAX_BYTES
    monkeypatch.setattr(companion, "MAX_BYTES", 500)
    with pytest.raises(tokspec.TokspecError, match="do not fit"):
        pin(port())
