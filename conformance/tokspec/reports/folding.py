"""Says once what many pairs share, so that a long report stays short enough to read."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field

from tokspec.reports import phrases
from tokspec.reports.model import Finding, Report, Result

FEW_PAIRS = 2
"""Up to this many, each pair is shown in full."""


@dataclass
class Folded:
    finding: Finding
    also: list[Result] = field(default_factory=list)
    """Later pairs with the same finding."""


@dataclass
class Section:
    result: Result
    findings: list[Folded]
    """Those that no earlier section has."""
    repeats: list[Finding]
    gaps: list[str]


class Outline:
    """What the text and Markdown reports say, in order."""

    def __init__(self, report: Report) -> None:
        self._results = report.results
        self.is_folded = len(report.results) > FEW_PAIRS
        self.sections = self._sections()
        told = tuple(report.problems)
        self.not_run = self._notes(
            lambda result: (
                [result.reason]
                if result.reason and not any(problem.endswith(result.reason) for problem in told)
                else []
            )
        )
        self.not_tested = self._notes(phrases.gaps) if self.is_folded else []

    def where(self, results: Iterable[Result], most_names: int = 12) -> str:
        """As in `re, re-short on gpt2, llama3; regex on gpt2`."""
        versions = Counter(
            engine for engine, _ in {(r.engine, r.version) for r in self._results if r.version}
        )
        specs: dict[str, list[str]] = {}
        for result in results:
            engine = phrases.engine_name(result) if versions[result.engine] > 1 else result.engine
            specs.setdefault(engine, []).append(result.spec)
        engines: dict[tuple[str, ...], list[str]] = {}
        for engine, names in specs.items():
            engines.setdefault(tuple(dict.fromkeys(names)), []).append(engine)
        return "; ".join(
            f"{', '.join(group)} on "
            + (", ".join(names) if len(names) <= most_names else phrases.counted(len(names), "spec"))
            for names, group in engines.items()
        )

    def _sections(self) -> list[Section]:
        first: dict[Hashable, Folded] = {}
        sections = []
        for result in self._results:
            section = Section(result, [], [], [] if self.is_folded else phrases.gaps(result))
            for finding in result.findings:
                if earlier := first.get(_identity(result, finding)):
                    earlier.also += [result] * all(other is not result for other in earlier.also)
                    section.repeats.append(finding)
                else:
                    section.findings.append(Folded(finding))
            if self.is_folded and not result.corpus:
                first |= {_identity(result, folded.finding): folded for folded in section.findings}
            if section.findings or (result.cases and (result.corpus or not self.is_folded)):
                sections.append(section)
        return sections

    def _notes(self, lines_of: Callable[[Result], list[str]]) -> list[str]:
        results: dict[str, list[Result]] = {}
        for result in self._results:
            for line in lines_of(result):
                results.setdefault(line, []).append(result)
        return [f"{line} ({self.where(found, most_names=2)})" for line, found in results.items()]


def _identity(result: Result, finding: Finding) -> Hashable:
    """Without an experiment that confirms one cause, only the same text is known to be the same finding."""
    witness = None if finding.changes else (finding.text, finding.failure)
    return finding.cause, phrases.gist(finding), finding.accepted, result.against, finding.file, witness
