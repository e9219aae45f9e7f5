import json
from xml.etree import ElementTree

import pytest

from support import awkward_texts, run_tokspec, source
from tokspec.measuring import rendering, subjects
from tokspec.measuring.measure import measure
from tokspec.measuring.subjects import RULES, open_subjects
from tokspec.measuring.tables import table_size
from tokspec_reference.byte_display import ALPHABET, display_text
from tokspec_reference.errors import TokspecError

SENTENCE = "Dr. Alvarez didn't expect the low-cost re-analysis."
GREEK = "Η έκθεση έφτασε αργά."


def subject(name):
    if package := {"treebank": "nltk", "moses": "sacremoses"}.get(name):
        pytest.importorskip(package)
    return open_subjects([name], {}, rules=False, offline=True)[0][0]


@pytest.fixture
def measured(tmp_path):
    def run(name, text, **options):
        (tmp_path / "a.txt").write_bytes(text.encode())
        return measure([subject(name)], [tmp_path / "a.txt"], **options)[0]

    return run


@pytest.mark.parametrize(
    ("name", "text", "pieces"),
    [
        ("spaces", SENTENCE, "Dr.|Alvarez|didn't|expect|the|low-cost|re-analysis."),
        ("unicode-words", SENTENCE, "Dr|Alvarez|didn't|expect|the|low|cost|re|analysis"),
        ("unicode-words", "低コストの再分析", "低|コスト|の|再|分|析"),
        ("unicode-words", "_a 3.14 __ ?", "_a|3.14"),
        ("treebank", SENTENCE, "Dr.|Alvarez|did|n't|expect|the|low-cost|re-analysis|."),
        ("treebank", "y'all", "y'all"),
        ("moses", SENTENCE, "Dr.|Alvarez|didn|'t|expect|the|low-cost|re-analysis|."),
    ],
)
def test_the_rules_cut_as_published(name, text, pieces):
    assert subject(name).split(text) == pieces.split("|")


@pytest.mark.parametrize("name", RULES)
def test_every_rule_discards_spacing(measured, name):
    assert subject(name).split("one two") == subject(name).split("one  two") == ["one", "two"]
    (result,) = measured(name, "one two\nthree\n").results
    assert (result.spacing_told_apart, result.round_trip, result.most_lost) == (0, 0.5, {" ": 1})


def test_a_pattern_keeps_spacing_and_counts_its_branches(measured):
    file = measured("gpt2-pattern", SENTENCE + "\n")
    (result,) = file.results
    assert (file.lines, file.characters, result.pieces, result.distinct_pieces) == (1, 51, 14, 12)
    assert (result.spacing_told_apart, result.round_trip, result.characters_lost, result.ids) == (
        1,
        1,
        0,
        None,
    )
    assert list(result.branches.values()) == [0, 1, 0, 0, 0, 0, 0, 9, 0, 4, 0, 0]


@pytest.mark.parametrize(("text", "cost"), [(SENTENCE, 1.0), (GREEK, 1.81), ("再分析", 3.0)])
def test_bytes_per_character(measured, text, cost):
    file = measured("bytes", text)
    assert round(file.bytes_per_character, 2) == round(file.results[0].ids_per_character, 2) == cost


def test_ids_per_line_and_per_character_rank_languages_differently(measured):
    english, chinese = (
        measured("bytes", text).results[0] for text in ("The report came late.", "报告迟到了。")
    )
    assert (english.ids_per_line, chinese.ids_per_line) == (21, 18)
    assert (english.ids_per_character, chinese.ids_per_character) == (1, 3)


def test_table_sizes(measured):
    assert (
        table_size(source("code-points").tokenizer)
        == 1_114_112
        == 4352 * table_size(source("bytes").tokenizer)
    )
    assert table_size(source("tiny-bpe").tokenizer) == 800
    assert measured("bytes", "abab").results[0].table_used == 2 / 256


def test_188_bytes_stand_for_themselves():
    borrowed = [ord(shown) for byte, shown in enumerate(ALPHABET) if ord(shown) != byte]
    assert (256 - len(borrowed), borrowed, display_text(" ")) == (188, list(range(0x100, 0x100 + 68)), "Ġ")


@pytest.mark.parametrize("name", ["bytes", "code-points"])
def test_every_text_round_trips(name):
    tokenizer, texts = source(name).tokenizer, awkward_texts(500)
    assert [tokenizer.decode(tokenizer.encode(text)) for text in texts] == texts


def test_unknowns_are_lost_even_where_their_stand_in_spells_them(measured):
    (result,) = measured("subword-nmt", "aU\n☃☃.\n").results
    assert (result.unknowns, result.most_lost, result.round_trip) == (3, {"U": 1, "☃": 2}, 0)


@pytest.mark.parametrize(("name", "text"), [("gpt2-pattern", "the the 1 1"), ("tiny-gpt2", "in in 1 1")])
def test_words_stored_twice(measured, name, text):
    assert measured(name, text).results[0].words_stored_twice == 1


def test_line_endings_count_only_when_asked(measured):
    assert measured("tiny-bpe", "\ufeffa b\r\n\r\nc\r\n") == measured("tiny-bpe", "a b\nc")
    assert measured("bytes", "a b\r\n\r\nc\r\n", line_ends=True).results[0].ids == 10


def test_an_empty_file_is_named(measured):
    with pytest.raises(TokspecError, match=r"a\.txt is empty"):
        measured("bytes", "\n")


def test_a_missing_baseline_is_a_note_unless_it_was_named(monkeypatch):
    monkeypatch.setattr(subjects, "find_spec", lambda _: None)
    found, notes = open_subjects(["bytes"], {}, rules=True, offline=True)
    assert ([one.name for one in found], len(notes)) == (["bytes", "spaces", "unicode-words"], 2)
    with pytest.raises(TokspecError, match=r"tokspec\[baselines\]"):
        open_subjects(["moses"], {}, rules=False, offline=True)


def test_the_command_takes_several_files_and_standard_input(tmp_path):
    (tmp_path / "en.txt").write_text(SENTENCE)
    (tmp_path / "el.jsonl").write_text(json.dumps({"text": GREEK}))
    arguments = ["bytes", "lossless-factors", "--corpus", "en.txt", "el.jsonl", "-", "--no-rules"]
    done = run_tokspec("measure", *arguments, "--format", "json", stdin="abc", cwd=tmp_path)
    ids = {file["file"]: file["results"][0]["ids"] for file in json.loads(done.stdout)["files"]}
    assert ids == {"en.txt": 51, "el.jsonl": 38, "-": 3}
    refused = run_tokspec("measure", *arguments, "-o", "en.txt", stdin="abc", cwd=tmp_path)
    assert (refused.returncode, (tmp_path / "en.txt").read_text()) == (2, SENTENCE)


def test_names_stay_text_in_the_page_and_the_terminal(tmp_path):
    (path := tmp_path / "<script>[red]\x1b.txt").write_text("a <b> c")
    files = measure([subject("tiny-gpt2"), subject("unicode-words")], [path])
    page, table = rendering.as_html(files, []), rendering.as_text(files, [])
    assert "<script" not in page
    assert "\x1b" not in page + table
    assert "<script>[red]\\u001b.txt: 1 line, 7 characters" in table
    chart = ElementTree.fromstring(page[page.index("<svg") : page.index("</svg>")] + "</svg>")
    assert chart.findtext("g/title") == f"tiny-gpt2: {files[0].results[0].ids / 7:.3f}"
