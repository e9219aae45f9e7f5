"""Documents from text, JSON Lines and Parquet files, one at a time and unaltered.

A document of a text file is a line with its line ending. Rows count from 1.
"""

import lzma
import zlib
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import orjson
from xopen import xopen

from tokspec_reference.errors import TokspecError, suggestion

DEFAULT_FIELD = "text"
MAX_ROW_BYTES = 64 << 20
STANDARD_INPUT = "-"

_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_JSON_LINES = (".jsonl", ".ndjson", ".json")
_PARQUET_BATCH = 256


class Document(NamedTuple):
    text: str
    file: str
    row: int


class Unreadable(NamedTuple):
    """A row that gave no text. If the file itself is damaged, it is the file's last row."""

    file: str
    row: int
    cause: str

    def __str__(self) -> str:
        return f"{self.file}:{self.row}: {self.cause}"


Row = Document | Unreadable


def read_corpus(
    paths: Iterable[str | Path], field: str | None = None, *, line_ends: bool = True
) -> Iterator[Row]:
    """Every row of every file. Naming a `field` makes JSON Lines of any file that is not Parquet.

    Without `line_ends`, the LF or CRLF of a text file only parts its documents.
    """
    files = list(map(str, paths))
    for file in files:
        if Path(file).is_dir():
            raise TokspecError(f"{file} is a folder. Name its files, as in {Path(file) / '*.txt'}.")
        if file != STANDARD_INPUT and not Path(file).exists():
            raise TokspecError(f"the corpus file {file} does not exist")
    return chain.from_iterable(_read_file(file, field, line_ends) for file in files)


def readable(rows: Iterable[Row]) -> Iterator[Document]:
    """For work that must not skip anything: stops at the first row that cannot be read."""
    for row in rows:
        if isinstance(row, Unreadable):
            raise TokspecError(str(row))
        yield row


def _read_file(file: str, field: str | None, line_ends: bool) -> Iterator[Row]:
    name = Path(file.lower())
    suffix = name.with_suffix("").suffix if name.suffix in _COMPRESSED else name.suffix
    if suffix == ".parquet":
        return _parquet_rows(file, field or DEFAULT_FIELD)
    if field or suffix in _JSON_LINES:
        return _json_rows(_lines(file), field or DEFAULT_FIELD)
    return _lines(file) if line_ends else map(_without_line_end, _lines(file))


def _without_line_end(line: Row) -> Row:
    if isinstance(line, Unreadable) or not line.text.endswith("\n"):
        return line
    return Document(line.text[:-1].removesuffix("\r"), line.file, line.row)


def _lines(file: str) -> Iterator[Row]:
    row = 0
    try:
        with xopen(file, "rb", threads=0) as stream:
            lines = iter(partial(stream.readline, MAX_ROW_BYTES), b"")
            for row, line in enumerate(lines, 1):
                if row == 1 and _is_utf16(line):
                    yield Unreadable(file, row, "the file is UTF-16, not UTF-8. Save it as UTF-8.")
                    return
                if len(line) == MAX_ROW_BYTES and not line.endswith(b"\n"):
                    yield Unreadable(file, row, f"the line is longer than {MAX_ROW_BYTES >> 20} MB")
                    next((rest for rest in lines if rest.endswith(b"\n")), None)
                elif content := line.removeprefix(BOM_UTF8) if row == 1 else line:
                    yield _decoded(content, file, row)
    except Exception as error:  # Each decompressor has errors of its own.
        if isinstance(error, OSError) and error.filename:
            raise
        yield Unreadable(file, row + 1, f"the file cannot be read from here on: {error}")


def _is_utf16(line: bytes) -> bool:
    halves = line[:-1:2], line[1:-1:2]
    lacks_bom = len(line) > 6 and any(not half.strip(b"\0") for half in halves) and bool(line.strip(b"\0\n"))
    return lacks_bom or line.startswith((BOM_UTF16_LE, BOM_UTF16_BE))


def _decoded(content: bytes, file: str, row: int) -> Row:
    try:
        return Document(content.decode(), file, row)
    except UnicodeDecodeError as error:
        where = f"byte {error.start + 1} of the row is 0x{content[error.start]:02X}"
        return Unreadable(file, row, f"not UTF-8: {where}. Save the file as UTF-8.")


def _json_rows(lines: Iterator[Row], field: str) -> Iterator[Row]:
    for line in lines:
        if isinstance(line, Unreadable):
            yield line
        elif line.text.strip(" \t\r\n"):
            yield _json_row(line, field)


def _json_row(line: Document, field: str) -> Row:
    _, file, row = line
    try:
        value = orjson.loads(line.text)
    except orjson.JSONDecodeError as error:
        return Unreadable(file, row, f"not a line of JSON: {error.msg}, at column {error.pos + 1}")
    if isinstance(value, dict):
        if field not in value:
            return Unreadable(file, row, _no_field(field, value))
        value = value[field]
    return _text_row(value, field, file, row)


def _text_row(value: object, field: str, file: str, row: int) -> Row:
    if isinstance(value, str):
        return Document(value, file, row)
    if isinstance(value, bytes):
        return _decoded(value, file, row)
    found = "null" if value is None else f"of type {type(value).__name__}"
    return Unreadable(file, row, f"the field {field} is {found}, not text")


def _no_field(field: str, fields: Iterable[str]) -> str:
    return f"there is no field {field}. Name one with --field. {suggestion(field, fields)}"


def _parquet_rows(file: str, field: str) -> Iterator[Row]:
    try:
        from pyarrow import ArrowException, large_binary, parquet, types
    except ModuleNotFoundError:
        raise TokspecError(f"reading {file} needs pyarrow: pip install 'tokspec[parquet]'") from None
    row = 0
    try:
        # An open file, because pyarrow would take a name such as s3://... for an address.
        with xopen(file, "rb", threads=0) as stream:
            table = parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            if field not in table.schema_arrow.names:
                raise TokspecError(f"{file}: {_no_field(field, table.schema_arrow.names)}")
            for batch in table.iter_batches(_PARQUET_BATCH, columns=[field], use_threads=False):
                column = batch.column(0)
                # As bytes, so that one broken string does not take its batch with it.
                is_text = types.is_string(column.type) or types.is_large_string(column.type)
                for value in (column.cast(large_binary()) if is_text else column).to_pylist():
                    row += 1
                    yield _text_row(value, field, file, row)
    except (ArrowException, OSError, EOFError, UnicodeError, zlib.error, lzma.LZMAError) as error:
        yield Unreadable(file, row + 1, f"the file cannot be read as Parquet from here on: {error}")
