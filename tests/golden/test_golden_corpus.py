"""The corpus is well formed, and both the reference and each authority give what it expects."""

import re
import unicodedata
from collections import Counter

import pytest

from support import ROOT, source
from tokspec.cases.written import GOLDEN, golden_cases, user_cases
from tokspec_adapters.engine import parse_engine
from tokspec_adapters.protocol import Failure
from tokspec_adapters.session import Session
from tokspec_reference.spec import catalogue, load_spec

FILES = sorted(GOLDEN.glob("*.yaml"))
CASES = golden_cases()
SPECS = sorted({name for case in CASES for name in case.expect})
# Each is about one family of specs: its cases need cite no rule, and may repeat texts of other files.
FAMILY_FILES = ("bytes", "characters", "factors", "subword-nmt")


def expectations(name, field):
    return [(case, case.expect[name][field]) for case in CASES if field in case.expect.get(name, ())]


def test_files_follow_the_schema():
    assert [case.id for case in user_cases(FILES)] == [case.id for case in CASES]


def test_names_are_plain_and_specs_exist():
    assert [case.id for case in CASES if not re.fullmatch("[a-z0-9-]+/[a-z0-9-]+", case.id)] == []
    assert set(SPECS) <= catalogue().keys()


def test_no_text_is_written_twice():
    def place(case):
        topic = case.id.partition("/")[0]
        return topic if topic in FAMILY_FILES else ""

    counts = Counter((place(case), case.mode, case.text) for case in CASES)
    assert [key for key, count in counts.items() if count > 1] == []


def test_cases_cite_a_rule_and_say_why():
    headings = re.findall(
        r"(?m)^#+ (.+)", "".join(page.read_text("utf-8") for page in (ROOT / "spec").glob("*.md"))
    )
    anchors = {heading.lower().replace(" ", "-") for heading in headings}
    for case in CASES:
        written = case.document.data["cases"][case.index]
        assert written["rule"] in anchors and written["why"], case.id


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_invisible_characters_are_escaped(path):
    characters = set(path.read_text(encoding="utf-8")) - set(" \n")
    invisible = ("Cc", "Cf", "Zs", "Zl", "Zp")
    assert [character for character in characters if unicodedata.category(character) in invisible] == []


@pytest.mark.parametrize("name", SPECS)
def test_the_reference_meets_every_expectation(name):
    tokenizer = source(name).tokenizer
    for case in CASES:
        case.check(tokenizer)


def with_authority():
    for name in SPECS:
        engine = (load_spec(catalogue()[name]).get("authority") or {}).get("engine")
        if engine in ("tiktoken", "tokenizers", "sentencepiece"):
            yield pytest.param(name, engine, marks=[pytest.mark.tokenizers_0] * (engine == "tokenizers"))


@pytest.mark.parametrize(("name", "engine"), list(with_authority()))
def test_the_authority_meets_every_expectation(name, engine):
    pytest.importorskip(engine)
    with Session(parse_engine(engine), source(name), timeout=60) as session:

        def ask(op, case, item):
            assert op != "encode" or case.mode in session.modes, case.id
            (answer,) = session.ask(op, case.mode, [item])
            assert not isinstance(answer, Failure), (case.id, answer)
            return answer

        assert expectations(name, "ids")
        for case, ids in expectations(name, "ids"):
            assert ask("encode", case, case.text) == ids, case.id
        for case, pieces in expectations(name, "pieces"):
            assert ask("split", case, case.text) == pieces, case.id
        for case, decoded in expectations(name, "decoded"):
            assert ask("decode", case, ask("encode", case, case.text)) == decoded, case.id


def cut_by(engine, name, texts):
    with Session(parse_engine(engine), source(name)) as session:
        return session.ask("split", "plain", texts)


@pytest.mark.parametrize("name", [name for name in SPECS if name.startswith("gpt2-")])
def test_regex_cuts_gpt2s_variants_as_written(name):
    """They have no authority, but the pattern was published for `regex`. Its Unicode version is its own."""
    cases = [pair for pair in expectations(name, "pieces") if not pair[0].id.startswith("unicode-versions/")]
    assert cut_by("regex", name, [case.text for case, _ in cases]) == [pieces for _, pieces in cases]


@pytest.mark.parametrize(
    ("engine", "file_name"), [("re", "re|-|analysis|_|2019|.|csv"), ("re-short", "re|-|analysis|2019|.|csv")]
)
def test_the_two_readings_on_re(engine, file_name):
    cuts = {
        "re-analysis_2019.csv": file_name,
        "1½": "1|½",
        "aⅫ": "aⅫ",
        "a²": "a²",
        "x₂": "x₂",
        "chapter Ⅻ of the agreement": "chapter| Ⅻ| of| the| agreement",
    }
    assert cuts.keys() <= {case.text for case in CASES}
    assert list(map("|".join, cut_by(engine, "gpt2-pattern", list(cuts)))) == list(cuts.values())
