"""What a run found. Every rendering is made from this, and it is saved and read back as JSON."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

FORMAT_VERSION = 1

Verdict = Literal["agrees", "diverges", "unsupported", "missing", "error"]


@dataclass
class CodePoints:
    """The characters that an engine puts in another class."""

    count: int
    ranges: list[list[int]]
    neighbours: dict[str, int]
    """For each context, such as "after a letter", how many of the `tried` are cut differently there."""
    tried: int


@dataclass
class Finding:
    cause: str
    summary: str
    text: str
    """The shortest text found; for decoding, the text that the ids should give."""
    mode: str
    expected: Any
    actual: Any
    """Ids for the op `encode`, pieces for `split`, text for `decode` and `stream`. None after a failure."""
    count: int
    op: str = "encode"
    case: str = ""
    """The id of a case that shows it."""
    ids: list[int] | None = None
    """What was decoded."""
    failure: str | None = None
    """The engine's error, or how its process ended."""
    expected_tokens: list[str] | None = None
    actual_tokens: list[str] | None = None
    """Each id as text. A byte that is no whole character is written like <0xE4>."""
    expected_pieces: list[str] | None = None
    actual_pieces: list[str] | None = None
    changes: dict[str, Any] = field(default_factory=dict)
    """The spec fields that make the reference reproduce it, as `--set` takes them."""
    assumes: list[str] = field(default_factory=list)
    """What else the experiment assumed that is no field of a spec, such as `always_frames`."""
    code_points: CodePoints | None = None
    accepted: bool = False
    """Tolerated by `--accept` or by a pin."""
    file: str | None = None
    row: int | None = None
    tokens: int | None = None
    """From `scan`: the first document that shows it, and the tokens affected. `count` counts documents."""

    @property
    def has_example(self) -> bool:
        """Not so where a pinned file was edited and no answer changed."""
        return bool(self.count or self.text)


@dataclass
class Corpus:
    """What `scan` read, and how much of it an engine's divergences touch."""

    documents: int
    tokens: int
    affected_documents: int
    affected_tokens: int
    unreadable: int
    unreadable_rows: list[str]
    """The first of them, as FILE:ROW: CAUSE."""


@dataclass
class Result:
    """One engine on one spec."""

    spec: str
    engine: str
    version: str = ""
    verdict: Verdict = "error"
    cases: int = 0
    findings: list[Finding] = field(default_factory=list)
    reason: str = ""
    """Why nothing was compared."""
    given: str = ""
    """What the engine was loaded with."""
    against: str = "the reference"
    depth: str = "standard"
    covered: list[str] = field(default_factory=list)
    not_tested: dict[str, str] = field(default_factory=dict)
    """What was left out, such as `special` or `decode`, and why."""
    loading: dict[str, Any] = field(default_factory=dict)
    """What reproducing a finding needs; see `loading.py`."""
    corpus: Corpus | None = None


@dataclass
class Report:
    results: list[Result]
    problems: list[str] = field(default_factory=list)
    """Why the run could not decide: a broken adapter, a named pair that compared nothing, a required gap."""

    @property
    def exit_status(self) -> int:
        if self.problems:
            return 2
        return int(any(not finding.accepted for result in self.results for finding in result.findings))

    @property
    def ok(self) -> bool:
        return self.exit_status == 0

    def __bool__(self) -> bool:
        """So that `assert tokspec.check(...)` cannot pass by accident."""
        return self.ok

    def as_json(self) -> dict[str, Any]:
        return {"tokspec_report": FORMAT_VERSION, **asdict(self)}

    def render(self, format_name: str = "text") -> str:
        from tokspec.reports.formats import render

        return render(self, format_name)

    def __repr__(self) -> str:
        """The report itself, since that is what a failed assertion or a prompt should show."""
        return self.render()
