import gzip
import tracemalloc

import pytest
from xopen import xopen

from tokspec.corpus import reader
from tokspec.corpus.reader import Document, Unreadable, read_corpus, readable
from tokspec_reference.errors import TokspecError


@pytest.fixture
def rows(tmp_path):
    def read(name, content, *arguments, **options):
        (tmp_path / name).write_bytes(content)
        return list(read_corpus([tmp_path / name], *arguments, **options))

    return read


def texts(rows):
    return [row.text if isinstance(row, Document) else row.row for row in rows]


def test_text_is_not_altered(rows, tmp_path):
    found = rows("a.txt", "\ufeffa\r\n\n\ufeffb\rc\u2028\x85\0 ".encode())
    assert texts(found) == ["a\r\n", "\n", "\ufeffb\rc\u2028\x85\0 "]
    assert found[2][1:] == (str(tmp_path / "a.txt"), 3)


def test_line_ends_can_be_left_out_of_text_files_alone(rows):
    assert texts(rows("a.txt", b"a\r\nb\n\nc\r", line_ends=False)) == ["a", "b", "", "c\r"]
    assert texts(rows("a.jsonl", b'"a\\n"\n', line_ends=False)) == ["a\n"]


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".xz", ".zst"])
def test_compressed_files(tmp_path, suffix):
    path = tmp_path / f"a.jsonl{suffix}"
    with xopen(path, "wb", threads=0) as file:
        file.write(b'{"text": "a"}\n')
    assert texts(read_corpus([path])) == ["a"]


def test_json_lines_go_on_after_a_bad_row(rows):
    lines = [
        '\ufeff{"text": "a\\r\\n"}',
        "",
        "{",
        '{"txt": "b"}',
        '{"text": null}',
        '"\\ud800"',
        '"c"',
        "[1]",
    ]
    found = rows("a.jsonl", "\r\n".join(lines).encode())
    assert texts(found) == ["a\r\n", 3, 4, 5, 6, "c", 8]
    assert "Did you mean txt?" in found[2].cause
    assert "is null" in found[3].cause


def test_a_field_makes_json_lines_of_any_file(rows):
    assert texts(rows("dump", b'{"body": "a"}\n', "body")) == ["a"]


def test_a_row_that_is_not_utf8_is_named(rows):
    found = rows("a.txt", b"a\ncaf\xe9\nb\n")
    assert texts(found) == ["a\n", 2, "b\n"]
    with pytest.raises(TokspecError, match=r"a\.txt:2: not UTF-8: byte 4 of the row is 0xE9"):
        list(readable(found))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf16_is_named(rows, encoding):
    (only,) = rows("a.txt", "some text\nmore\n".encode(encoding))
    assert "UTF-16" in only.cause


def test_a_cut_off_archive_ends_in_an_unreadable_row(rows):
    found = rows("a.txt.gz", gzip.compress(b"".join(b"%d\n" % n for n in range(90_000)))[:-2000])
    assert isinstance(found[-1], Unreadable)
    assert found[-1].row == len(found)


def test_an_overlong_line_is_one_unreadable_row(rows, monkeypatch):
    monkeypatch.setattr(reader, "MAX_ROW_BYTES", 4)
    assert texts(rows("a.txt", b"abc\n0123456789\nd")) == ["abc\n", 2, "d"]


def test_parquet(tmp_path, rows):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    path = tmp_path / "a.parquet"
    broken = pyarrow.array([b"a\r\n", None, b"\xff", b"b"]).view(pyarrow.string())
    parquet.write_table(pyarrow.table({"text": broken, "body": list("wxyz")}), path, row_group_size=3)
    assert texts(read_corpus([path])) == ["a\r\n", 2, 3, "b"]
    assert texts(read_corpus([path], "body")) == list("wxyz")
    with pytest.raises(TokspecError, match="Did you mean body"):
        list(read_corpus([path], "bod"))
    assert "Parquet" in rows("b.parquet", path.read_bytes()[:-9])[0].cause


def test_wrong_names_are_refused_before_anything_is_read(tmp_path):
    with pytest.raises(TokspecError, match="does not exist"):
        read_corpus([__file__, tmp_path / "missing.txt"])
    with pytest.raises(TokspecError, match="is a folder"):
        read_corpus([tmp_path])


def test_memory_stays_flat(tmp_path):
    (tmp_path / "a.txt").write_bytes((b"word " * 200 + b"\n") * 8000)
    tracemalloc.start()
    count = sum(1 for _ in read_corpus([tmp_path / "a.txt"]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 8000
    assert peak < 1_000_000
