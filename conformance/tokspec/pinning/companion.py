"""The compressed file that holds one spec's pinned cases and answers.

It is named for its content. So a new one is written beside the old, and replacing the lock switches over.
"""

import hashlib
import json
import lzma
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tokspec.pinning.answers import LONGEST_KEPT, PinnedGroup
from tokspec.pinning.given import Given, KeptFile
from tokspec.reports.model import CodePoints, Finding
from tokspec_reference.errors import TokspecError

MAX_BYTES = 2_000_000
MAX_UNPACKED_BYTES = 200_000_000
NAME = re.compile(r"[A-Za-z0-9_-]+\.([0-9a-f]{16})\.xz")

_SHORT_ANSWER = 32
_BEST_RATIO = 4
_FEW_CASES = 200
_FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 4, "dict_size": 1 << 24, "nice_len": 32, "pb": 0}]


@dataclass
class Record:
    """What one engine did."""

    groups: list[PinnedGroup]
    findings: list[Finding]
    covered: list[str]
    not_tested: dict[str, str]
    given: Given
    left_out: int = 0
    """How many cases were dropped to fit."""

    @property
    def cases(self) -> int:
        return sum(len(group.inputs) for group in self.groups)


@dataclass
class Companion:
    records: dict[str, Record] = field(default_factory=dict)
    tables: dict[str, Any] = field(default_factory=dict)
    """Fields of the spec that are too long to review."""
    embedded: dict[str, str] = field(default_factory=dict)
    """Vocabularies that came with tokspec, by hash, since a later release may change them."""
    seal: str = ""
    """A digest of what the lock says, less what may be edited."""


def pack(companion: Companion, spec_name: str) -> tuple[str, bytes] | None:
    """A file's name and content, or None if it would be too large."""
    for longest in (LONGEST_KEPT, _SHORT_ANSWER):
        content = _serialized(companion, longest)
        if longest == LONGEST_KEPT and len(content) > _BEST_RATIO * MAX_BYTES:
            continue
        if len(packed := lzma.compress(content, filters=_FILTERS)) <= MAX_BYTES:
            stem = re.sub(r"[^A-Za-z0-9_-]", "_", spec_name)[:40] or "spec"
            return f"{stem}.{_digest(content)}.xz", packed
    return None


def thinned(record: Record, step: int) -> Record | None:
    """The record less one in `step` of its largest group's cases, or None if no group is worth it."""
    many = [g for g in record.groups if g.name not in ("golden", "own") and len(g.inputs) > _FEW_CASES]
    if not many:
        return None
    largest = max(many, key=lambda group: sum(map(len, group.inputs)))
    rest = largest.only([index for index in range(len(largest.inputs)) if index % step != 1])
    groups = [rest if group is largest else group for group in record.groups]
    return replace(record, groups=groups, left_out=record.left_out + len(largest.inputs) - len(rest.inputs))


def read_companion(path: Path, remedy: str) -> Companion:
    if not path.is_file():
        raise TokspecError(f"{path} is missing. Commit that folder with the lock. {remedy}")
    with path.open("rb") as file:
        packed = file.read(MAX_BYTES + 1)
    if packed.startswith(b"version https://git-lfs"):
        raise TokspecError(f"{path} is a Git LFS pointer, not the file itself. Run `git lfs pull`.")
    try:
        unpacker = lzma.LZMADecompressor(lzma.FORMAT_XZ, memlimit=MAX_UNPACKED_BYTES)
        content = unpacker.decompress(packed, MAX_UNPACKED_BYTES)
        if unpacker.eof and not unpacker.unused_data and path.name.endswith(f".{_digest(content)}.xz"):
            return _parsed(json.loads(content))
    except (lzma.LZMAError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        pass
    git = "Git damages it if .gitattributes says `* text`: add `*.xz binary`."
    raise TokspecError(f"{path} is damaged or was edited. {git} {remedy}")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _serialized(companion: Companion, longest: int) -> bytes:
    """Engines mostly share their inputs and expected answers, so each such column is written once."""
    columns: dict[str, int] = {}

    def written(group: PinnedGroup) -> dict[str, Any]:
        # The golden cases are the best examples, so they stay readable.
        fields = vars(group if group.name in ("golden", "own") else group.shortened(longest))
        shared = ("inputs", "expected")
        return fields | {key: columns.setdefault(_json(fields[key]), len(columns)) for key in shared}

    records = {
        label: vars(record) | {"groups": list(map(written, record.groups))}
        for label, record in sorted(companion.records.items())
    }
    text = '{"columns":[' + ",".join(columns) + "]," + _json(vars(companion) | {"records": records})[1:]
    return text.encode(errors="surrogatepass")  # A lone surrogate is a wrong answer like any other.


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=vars)


def _parsed(fields: dict[str, Any]) -> Companion:
    columns = fields["columns"]

    def group(written: dict[str, Any]) -> PinnedGroup:
        return PinnedGroup(**written | {key: columns[written[key]] for key in ("inputs", "expected")})

    def finding(written: dict[str, Any]) -> Finding:
        known = {key: value for key, value in written.items() if key in Finding.__dataclass_fields__}
        points = known.pop("code_points")
        return Finding(**known, code_points=points and CodePoints(**points))

    def record(written: dict[str, Any]) -> Record:
        groups, findings = list(map(group, written["groups"])), list(map(finding, written["findings"]))
        files = {name: KeptFile(**file) for name, file in written["given"]["files"].items()}
        given = Given(files, dict(written["given"]["options"]))
        return replace(Record(**written), groups=groups, findings=findings, given=given)

    records = {label: record(written) for label, written in fields["records"].items()}
    return Companion(records, dict(fields["tables"]), dict(fields["embedded"]), fields["seal"])
