import io
import random

import pytest

from support import awkward_texts, source
from tokspec.exporting.subword_nmt import export
from tokspec.fitting.marked import marked_text
from tokspec.sources.specs import open_source
from tokspec_adapters.engine import parse_engine
from tokspec_adapters.importers.subword_nmt_codes import out_of_order, recognises
from tokspec_adapters.protocol import Failure
from tokspec_adapters.session import Session
from tokspec_reference.errors import TokspecError, UnsupportedError
from tokspec_reference.models.merging import merge
from tokspec_spec import CATALOGUE

BPE = pytest.importorskip("subword_nmt.apply_bpe").BPE

NAMES = ["subword-nmt", "subword-nmt-separate"]
LINES = (CATALOGUE / "tiny-corpus.txt").read_text("utf-8").split("\n")
TEXTS = [*LINES, *awkward_texts(600, extra=["@@", "@@ ", "</w>", "[UNK]"])]


def exported(spec, path):
    export(spec, path, force=False, engines=(), options={})
    return path


@pytest.fixture
def imported(tmp_path):
    def run(content):
        (tmp_path / "my.codes").write_bytes(content)
        return open_source(tmp_path / "my.codes")

    return run


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("through_codes", [False, True])
def test_the_engine_gives_the_pieces_and_ids_of_the_reference(tmp_path, name, through_codes):
    spec = open_source(exported(source(name), tmp_path / "codes")) if through_codes else source(name)
    with Session(parse_engine("subword-nmt"), spec) as session:
        assert session.ask("split", "plain", TEXTS) == list(map(spec.tokenizer.split, TEXTS))
        answers = dict(zip(TEXTS, session.ask("encode", "plain", TEXTS), strict=True))
        assert ("publisher" in session.given) == through_codes
    shown = {text: ids for text, ids in answers.items() if not isinstance(ids, Failure)}
    assert shown == {text: spec.tokenizer.encode(text) for text in shown}
    assert len(shown) >= len(answers) * (1 if name == "subword-nmt" else 0.8)


@pytest.mark.parametrize("name", NAMES)
def test_marked_text_is_what_subword_nmt_prints(tmp_path, name):
    codes = exported(source(name), tmp_path / "codes")
    engine = BPE(io.StringIO(codes.read_text("utf-8")))
    for tokenizer in (source(name).tokenizer, open_source(codes).tokenizer):
        for text in TEXTS:
            expected = "".join(map(engine.process_line, io.StringIO(text, newline="")))
            assert marked_text(tokenizer, text) == expected


def test_a_literal_separator_is_not_escaped(imported):
    tokenizer = imported(b"#version: 0.2\n@ @</w>\na @@</w>\n").tokenizer
    assert marked_text(tokenizer, "a@@ b") == marked_text(tokenizer, "ab") == "a@@ b"


def test_without_a_header_the_mark_is_a_symbol_of_its_own(imported):
    codes = b"a b\nab </w>\n"
    assert marked_text(imported(codes).tokenizer, "ab") == "ab"
    assert marked_text(imported(b"#version: 0.2\n" + codes).tokenizer, "ab") == "a@@ b"


def test_the_first_of_two_equal_codes_counts(imported):
    codes = "#version: 0.2\na b\nb c</w>\na b\n"
    assert marked_text(imported(codes.encode()).tokenizer, "abc") == "ab@@ c"
    assert BPE(io.StringIO(codes)).segment("abc") == "ab@@ c"


def test_a_bom_and_crlf_change_nothing(imported):
    clean = imported(b"#version: 0.2\na b</w>\n").tokenizer
    saved = imported(b"\xef\xbb\xbf#version: 0.2\r\na b</w>\r\n\r\n").tokenizer
    assert (saved.vocabulary.ids, saved.encode("ab")) == (clean.vocabulary.ids, clean.encode("ab"))


def test_merging_all_at_once_differs_only_for_merges_out_of_order(imported):
    chooser, differences = random.Random(0), 0
    for _ in range(400):
        symbols, merges = ["a", "b"], []
        for _ in range(5):
            merges.append(pair := tuple(chooser.choices(symbols, k=2)))
            symbols.append("".join(pair))
        merges = list(dict.fromkeys(chooser.sample(merges, 5) if chooser.random() < 0.5 else merges))
        codes = list(map(" ".join, merges))
        engine, ranks = BPE(io.StringIO("\n".join(codes))), {code: n for n, code in enumerate(codes)}
        for word in ("".join(chooser.choices("ab", k=10)) for _ in range(10)):
            if engine.segment(word).split("@@ ") != merge(list(word), ranks, " ", 0, True):
                differences += 1
                assert out_of_order(merges)
    assert differences
    with pytest.raises(UnsupportedError, match="`ab a` comes before `a b`"):
        imported(b"#version: 0.2\nab a\na b\na b</w>\n")


def test_other_files_are_not_taken_for_codes():
    assert not recognises("#version: 0.2\nĠ t\nh e\n".encode())
    assert not recognises(b'{"a</w>": 1, "b": 2}')


@pytest.mark.parametrize(
    ("name", "overrides", "cause"),
    [
        ("tiny-gpt2", None, "only BPE over characters"),
        ("subword-nmt", {"normalize": [{"form": "NFC"}]}, "no normalization"),
        ("subword-nmt", {"split.pattern": r"\S+"}, "split differs"),
    ],
)
def test_export_refuses_what_codes_cannot_hold(tmp_path, name, overrides, cause):
    with pytest.raises(UnsupportedError, match=cause):
        exported(open_source(name, overrides), tmp_path / "codes")
    assert not list(tmp_path.iterdir())


def test_export_keeps_an_existing_file(tmp_path):
    with pytest.raises(TokspecError, match="--force"):
        exported(source("subword-nmt"), exported(source("subword-nmt"), tmp_path / "codes"))
