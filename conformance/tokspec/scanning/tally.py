"""What a scan has counted. Tallies add up in corpus order, so the result is the same however it was run."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from tokspec.reports.model import Finding
from tokspec_adapters.protocol import Failure

MAX_NAMED_ROWS = 100


@dataclass
class EngineTally:
    documents: int = 0
    tokens: int = 0
    findings: dict[str, Finding] = field(default_factory=dict)
    """By the cause's summary."""
    skipped: dict[str, int] = field(default_factory=dict)
    """Documents that were not compared, by reason."""

    def skip(self, reason: str, count: int = 1) -> None:
        self.skipped[reason] = self.skipped.get(reason, 0) + count

    def add(self, later: "EngineTally") -> None:
        self.documents += later.documents
        self.tokens += later.tokens
        for reason, count in later.skipped.items():
            self.skip(reason, count)
        for key, finding in later.findings.items():
            if (first := self.findings.setdefault(key, finding)) is not finding:
                first.count += finding.count
                first.tokens = (first.tokens or 0) + (finding.tokens or 0)


@dataclass
class Tally:
    engines: list[EngineTally]
    chunks: int = 0
    documents: int = 0
    tokens: int = 0
    unreadable: int = 0
    unreadable_rows: list[str] = field(default_factory=list)

    @classmethod
    def empty(cls, engines: int) -> "Tally":
        return cls([EngineTally() for _ in range(engines)])

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Tally":
        engines = [
            EngineTally(**engine | {"findings": {key: Finding(**f) for key, f in engine["findings"].items()}})
            for engine in fields["engines"]
        ]
        return replace(cls(**fields), engines=engines)

    def add(self, later: "Tally") -> None:
        self.chunks += later.chunks
        self.documents += later.documents
        self.tokens += later.tokens
        self.unreadable += later.unreadable
        self.unreadable_rows = (self.unreadable_rows + later.unreadable_rows)[:MAX_NAMED_ROWS]
        for mine, theirs in zip(self.engines, later.engines, strict=True):
            mine.add(theirs)


def tokens_affected(expected: list[Any], actual: list[Any] | Failure) -> int:
    """How many of the expected tokens are missing, wherever they stand; at least one if anything differs."""
    given = Counter([] if isinstance(actual, Failure) else actual)
    return int(expected != actual) and max(1, (Counter(expected) - given).total())
