"""The wording that every rendering of a report shares. Nothing here is escaped for its medium."""

import re
import unicodedata
from collections import Counter
from itertools import groupby
from typing import get_args

from tokspec.reports.model import Finding, Result, Verdict
from tokspec.reports.visible import visible

_MAX_RANGES = 6
_CONTROLS = {"\0": "NULL", "\t": "TAB", "\n": "LINE FEED", "\r": "CARRIAGE RETURN", "\x1b": "ESCAPE"}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def cell(result: Result) -> str:
    if result.findings:
        unaccepted = sum(not finding.accepted for finding in result.findings)
        return counted(unaccepted, "finding") if unaccepted else f"{len(result.findings)} accepted"
    return {"missing": "not installed", "error": "broken"}.get(result.verdict, result.verdict)


def engine_name(result: Result) -> str:
    return " ".join(filter(None, [result.engine, shown_version(result)]))


def shown_version(result: Result) -> str:
    """Empty where the engine's label already holds it."""
    return "" if result.engine.endswith(f"=={result.version}") else result.version


def baseline(result: Result) -> str:
    return "" if result.against == "the reference" else f"against {result.against}"


def pair(result: Result) -> str:
    return f"{result.spec} on {engine_name(result)} {baseline(result)}".rstrip()


def outcome(result: Result) -> str:
    if not result.cases and not result.findings:
        return f"did not run: {result.reason}"
    found = counted(len(result.findings), "finding") if result.findings else "no difference found"
    accepted = sum(finding.accepted for finding in result.findings)
    found += f" ({accepted:,} accepted)" * bool(accepted)
    scope = counted(result.cases, "document" if result.corpus else "case")
    if (corpus := result.corpus) and result.findings:
        documents, tokens = (
            share(corpus.affected_documents, corpus.documents),
            share(corpus.affected_tokens, corpus.tokens),
        )
        scope = f"{documents} of {scope} and {tokens} of {counted(corpus.tokens, 'token')}"
    return f"{found} in {scope}" + (f", given {result.given}" if result.given else "")


def share(part: int, whole: int) -> str:
    return f"{100 * part / max(1, whole):.3g}%"


def totals(results: list[Result]) -> str:
    verdicts = Counter(result.verdict for result in results)
    words = {"agrees": "agreeing", "diverges": "diverging", "missing": "not installed", "error": "broken"}
    parts = (f"{verdicts[name]:,} {words.get(name, name)}" for name in get_args(Verdict) if verdicts[name])
    return f"{counted(len(results), 'pair')}: {', '.join(parts) or 'nothing was run'}"


def count(finding: Finding) -> str:
    amount = counted(finding.count, "case") if finding.has_example else "no case"
    if finding.file is not None:
        amount = f"{counted(finding.count, 'document')}, first at {finding.file}:{finding.row}"
    return amount + ", accepted" * finding.accepted


def shortened(text: str, limit: int = 120) -> str:
    """The text made visible, with long runs counted and a long middle left out."""
    if len(text) <= limit:
        return visible(text)
    runs = [(character, len(list(run))) for character, run in groupby(text[:2_000_000])]
    if len(runs) <= 8:
        return " ".join(visible(c * size) if size < 6 else f"{visible(c)}×{size:,}" for c, size in runs)
    return f"{visible(text[: limit // 2])} … {visible(text[-limit // 4 :])} ({len(text):,} characters)"


def input_row(finding: Finding) -> tuple[str, str]:
    """A label, and what the engine was asked."""
    if finding.ids is not None:
        ids = " ".join(map(str, finding.ids[:40])) + " …" * (len(finding.ids) > 40)
        return finding.op, ids or "(no ids)"
    mode = "" if finding.mode == "plain" else f"  ({finding.mode} mode)"
    return "text", (shortened(finding.text) or "(empty)") + mode


def code_points(finding: Finding) -> list[str]:
    if not (points := finding.code_points):
        return []
    spans = [
        f"U+{low:04X}" + (f"..{high:04X}" if high > low else "") for low, high in points.ranges[:_MAX_RANGES]
    ]
    more = (
        f" and {counted(len(points.ranges) - _MAX_RANGES, 'more range')}"
        if points.ranges[_MAX_RANGES:]
        else ""
    )
    by_share: dict[str, list[str]] = {}
    for name, number in sorted(points.neighbours.items(), key=lambda entry: -entry[1]):
        by_share.setdefault(
            "all" if number == points.tried else f"{number:,}" if number else "none", []
        ).append(name)
    sample = f" (of {points.tried:,} tried)" if points.tried < points.count else ""
    shares = "; ".join(f"{share} {', '.join(names)}" for share, names in by_share.items())
    return [
        f"{points.count:,} differ{'s' * (points.count == 1)}: {' '.join(spans)}{more}",
        f"cut differently{sample}: {shares}",
    ]


def gaps(result: Result) -> list[str]:
    """What was not tested, a line for each reason."""
    by_reason: dict[str, list[str]] = {}
    for topic, reason in result.not_tested.items():
        by_reason.setdefault(reason, []).append(topic)
    return [f"{', '.join(topics)}: {reason}" for reason, topics in by_reason.items()]


def character_names(text: str, most: int = 6) -> list[str]:
    """All but printable ASCII; first those that are shown as escapes."""
    rare = sorted((c for c in dict.fromkeys(text) if not " " <= c <= "~"), key=lambda c: visible(c) == c)
    return [*map(_name, rare[:most]), *[f"and {len(rare) - most:,} more"] * (len(rare) > most)]


def _name(character: str) -> str:
    fallback = _CONTROLS.get(character, "CONTROL" if character < "\xa0" else "")
    return f"U+{ord(character):04X} {unicodedata.name(character, fallback)}".rstrip()


def gist(finding: Finding) -> str:
    """What the engine does, without the account of the experiments."""
    return re.split(r"; with that changed|\. No case tells", finding.summary)[0]


def grounds(finding: Finding) -> str:
    """The rest of the summary."""
    rest = finding.summary.removeprefix(gist(finding)).lstrip(";. ")
    return rest and sentence(rest)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith("."))
