import json
import shlex
import sys

import pytest

from sample_reports import CONTROLS, HOSTILE
from support import awkward_texts, run_tokspec, source
from tokspec.explaining.departure import find_departure
from tokspec.explaining.showing import show_trace
from tokspec.explaining.trace import trace
from tokspec.reports.rows import plain_text
from tokspec.sources.specs import is_embedded, source_of
from tokspec_adapters.engine import parse_engine
from tokspec_adapters.session import Session
from tokspec_reference.errors import UnsupportedError
from tokspec_reference.spec import catalogue, load_spec

EMBEDDED = [name for name, path in catalogue().items() if is_embedded(load_spec(path))]

# An engine that follows a spec with one field changed.
ADAPTER = """
import json, sys
from tokspec.sources.specs import open_source

name, changes, ops = json.loads(sys.argv[1])
tokenizer = open_source(name, changes).tokenizer
for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        reply = {"protocol": 1, "ops": ops, "modes": ["plain", "special", "framed"]}
    else:
        mode = [request["mode"]] if "mode" in request else []
        items = request.get("texts", request.get("ids"))
        reply = {"results": [getattr(tokenizer, request["op"])(item, *mode) for item in items]}
    print(json.dumps(reply), flush=True)
"""


def explained(name, text, mode="plain"):
    tokenizer = source(name).tokenizer
    return plain_text(show_trace(tokenizer, trace(tokenizer, text, mode)))


@pytest.mark.parametrize("name", EMBEDDED)
def test_the_stages_add_up_to_the_references_ids(name):
    tokenizer = source(name).tokenizer
    for text in ["", *awkward_texts(15, extra=[token.text for token in tokenizer.added_tokens])]:
        found = trace(tokenizer, text, "special")
        if found.ids is not None and "factors" not in tokenizer.spec.fields:
            ids = {working.piece: working.ids for working in found.workings}
            added = [part for part in found.final_parts if isinstance(part, int)]
            texts = [part for part in found.final_parts if isinstance(part, str) and part]
            pieces = [piece.text for piece in found.cuts[-1]] if found.cuts else texts
            assert sorted(added + [n for piece in pieces for n in ids[piece]]) == sorted(found.ids)
            assert [part for part in [found.parts, *found.normalized][-1] if part != ""] == found.final_parts
    assert not set(CONTROLS) & set(explained(name, HOSTILE[-30:-1], "framed"))


@pytest.mark.parametrize("name", ["tiny-gpt2", "tiny-sp-bpe", "subword-nmt"])
@pytest.mark.parametrize("repeats", [1, 30])  # Long pieces have a merge loop of their own.
def test_replaying_the_merges_gives_the_tokens(name, repeats):
    tokenizer = source(name).tokenizer
    [working] = trace(tokenizer, "theinterest" * repeats, "plain").workings
    symbols = list(working.piece)
    symbols[-1] += tokenizer.spec["model"]["end_of_word"]
    assert working.merges
    for merge in working.merges:
        index = next(i for i in range(len(symbols)) if symbols[i : i + 2] == [merge.left, merge.right])
        symbols[index : index + 2] = [merge.left + merge.right]
    assert symbols == [tokenizer.vocabulary.tokens[number] for number in working.ids]


def test_gpt2s_merges_come_in_the_order_of_its_list():
    [working] = trace(source("gpt2").tokenizer, " the", "plain").workings
    assert [(m.left, m.right, m.rank) for m in working.merges] == [
        (" ", "t", 0),
        ("h", "e", 2),
        (" t", "he", 6),
    ]


def test_spans_branches_scores_and_factors_are_shown():
    assert "2..5 000 \\p{N}{1,3}+" in " ".join(explained("tiny-bpe", "a 0000").split())
    tokenizer = source("tiny-unigram").tokenizer
    [working] = trace(tokenizer, "the rest", "plain").workings
    assert [s for _, s in working.scores] == pytest.approx(
        [tokenizer.vocabulary.scores[n] for n in working.ids]
    )
    assert "|c2|" in explained("lossless-factors", "WORLD")


@pytest.mark.parametrize(
    ("name", "changes", "ops", "mode", "stages"),
    [
        ("tiny-bpe", {}, "encode split decode", "plain", []),
        ("tiny-bpe", {"split.0.digit_group": 2}, "encode split", "plain", ["split"]),
        ("tiny-bpe", {"split.0.digit_group": 2}, "encode", "plain", ["normalize", "split", "model"]),
        ("tiny-bpe", {"normalize": [{"form": "NFD"}]}, "encode split", "plain", ["normalize", "split"]),
        ("tiny-wordpiece", {"normalize.2.with": ""}, "encode split", "plain", ["normalize", "split"]),
        ("tiny-wordpiece", {"model.max_characters": 2}, "encode split", "framed", ["model"]),
        ("tiny-wordpiece", {"frame.after": []}, "encode", "framed", ["frame"]),
        ("tiny-wordpiece", {"decode.steps": []}, "encode decode", "plain", ["decode"]),
    ],
)
def test_a_departure_is_placed_as_closely_as_the_engine_allows(name, changes, ops, mode, stages):
    command = shlex.join([sys.executable, "-c", ADAPTER, json.dumps([name, changes, ops.split()])])
    with Session(parse_engine(f"cmd:{command}"), source(name)) as session:
        found = find_departure(session, trace(source(name).tokenizer, "é 0000 a低", mode))
    assert found.stages == stages


def test_comparing_nothing_is_no_pass():
    spec = source("tiny-gpt2")
    with (
        Session(parse_engine("regex"), spec) as session,
        pytest.raises(UnsupportedError, match="nothing could"),
    ):
        find_departure(session, trace(spec.tokenizer, "<|endoftext|>", "special"))


def test_text_that_the_spec_refuses_is_followed_as_far_as_it_goes():
    strict = source_of(source("tiny-wordpiece").spec.changed({"model.unknown": "error"})).tokenizer
    found = trace(strict, "a \U00013000", "plain")
    assert (len(found.cuts[-1]), found.ids, bool(found.refusal)) == (2, None, True)


def test_the_command(tmp_path):
    done = run_tokspec("explain", "gpt2-pattern", "-e", "regex", "-e", "re", "--escaped", r"1\u00bd")
    assert (done.returncode, done.stdout.count("first departs at split")) == (1, 1)
    assert "\x1b" not in done.stdout
    assert "at most 2,000" in run_tokspec("explain", "bytes", stdin="a" * 2001).stderr
    assert "no escape" in run_tokspec("explain", "bytes", "--escaped", r"\q").stderr
    (tmp_path / "ranks.tiktoken").write_text("mine")
    assert run_tokspec("explain", "bytes", "-e", "tiktoken", "--save-files", tmp_path).returncode == 2
    assert (tmp_path / "ranks.tiktoken").read_text() == "mine"
