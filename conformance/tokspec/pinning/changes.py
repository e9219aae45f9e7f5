"""Turns what changed since a pin into findings. In these, `expected` is the pinned answer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tokspec.cases.model import ANY_MODE, CaseGroup
from tokspec.diagnosis.causes import UNEXPLAINED
from tokspec.diagnosis.evidence import Witness, rarity
from tokspec.diagnosis.findings import describe
from tokspec.pinning.answers import UNSTABLE, failure_kind, is_digest, is_same
from tokspec.pinning.attribution import Attribution, Blame
from tokspec.pinning.replay import Change, Replay
from tokspec.reports.model import Finding
from tokspec.running.identity import wrong_vocabulary
from tokspec_adapters.protocol import Failure
from tokspec_adapters.session import Session
from tokspec_reference.errors import TokspecError

VANISHED, LOST_COVERAGE, CHANGED_FILE = "vanished", "lost-coverage", "changed-file"

_FAILURES = {
    "crash": "new since the pin: its process dies",
    "timeout": "new since the pin: it does not answer in time",
    "error": "new since the pin: it raises an error",
}
_UNEXPLAINED = {
    "new": "new since the pin: it gives another answer where it agreed",
    "changed": "changed since the pin: it gives another wrong answer",
    "vanished": "a pinned divergence is gone: it now agrees with the spec here",
}


def changed_answers(
    session: Session, replay: Replay, pinned: Sequence[Finding], accept: Sequence[str]
) -> list[Finding]:
    try:
        if found := _wrong_vocabulary(session, replay):
            return [found]
        attribution = Attribution(session, replay, pinned)
    except TokspecError:
        attribution = None  # With no vocabulary at hand, a change has no cause but is still a change.
    groups: dict[tuple[str, tuple[Blame, ...]], list[Change]] = {}
    for change in replay.changes:
        if isinstance(change.now, Failure):
            groups.setdefault((change.now.kind, ()), []).append(change)
        # Where a crash hid the answer, the pinned causes say what it would have been.
        elif not (
            failure_kind(change.pinned) in UNSTABLE and attribution and attribution.was_foreseen(change)
        ):
            blames = attribution.blame(change) if attribution else ()
            groups.setdefault((_kind(change), blames), []).append(change)
    findings: dict[tuple[str, str], Finding] = {}
    for (kind, blames), changes in sorted(groups.items(), key=lambda group: len(group[0][1])):
        cause, summary, accepted = _verdict(kind, blames, accept)
        if finding := findings.get((cause, summary)):
            finding.count += len(changes)
        else:
            finding = _example(session, changes, attribution, cause, summary)
            findings[cause, summary] = replace(finding, accepted=accepted)
    return sorted(findings.values(), key=lambda finding: (finding.accepted, rarity(finding.text)))


def changed_files(session: Session, replay: Replay, files: list[str], *, spec_holds: bool) -> Finding:
    """No experiment is needed, and if the spec's own vocabulary was edited, none is possible."""
    said = f"since the pin, {', '.join(files)}"
    if not replay.changes:
        summary = f"{said}; no pinned answer changed with it"
        return Finding(CHANGED_FILE, summary, "", "plain", [], [], 0)
    attribution = Attribution(session, Replay(), []) if spec_holds else None
    return _example(session, replay.changes, attribution, CHANGED_FILE, said)


def lost_coverage(replay: Replay) -> list[Finding]:
    # A new crash or hang makes the session skip cases, and is a finding already.
    has_stopped = any(getattr(change.now, "kind", None) in UNSTABLE for change in replay.changes)
    by_topic: dict[str, list[Change]] = {}
    for change in replay.lost:
        if not (has_stopped and getattr(change.now, "kind", None) == "not-run"):
            by_topic.setdefault(change.group.topic, []).append(change)
    return [
        _example(None, changes, None, LOST_COVERAGE, f"less of {topic} is tested than was pinned")
        for topic, changes in by_topic.items()
    ]


def _wrong_vocabulary(session: Session, replay: Replay) -> Finding | None:
    probes = (c.group for c in replay.changes if c.group.name == "identity" and c.group.mode != "framed")
    if (group := next(probes, None)) is None or any(map(is_digest, group.expected)):
        return None
    found = wrong_vocabulary(
        session, [CaseGroup("identity", "encode", ANY_MODE, group.inputs, group.expected)]
    )
    return found[0] if found else None


def _kind(change: Change) -> str:
    if is_same(change.expected, change.now):
        return "vanished"
    return "new" if change.pinned == change.expected else "changed"


def _verdict(kind: str, blames: tuple[Blame, ...], accept: Sequence[str]) -> tuple[str, str, bool]:
    """The cause, the summary, and whether it is accepted."""
    if kind in _FAILURES:
        return kind, _FAILURES[kind], kind in accept
    if not blames:
        return VANISHED if kind == "vanished" else UNEXPLAINED, _UNEXPLAINED[kind], False
    refused = [blame for blame in blames if blame.cause not in accept]
    blame = (refused or blames)[0]
    if blame.is_gone:
        return VANISHED, f"the pinned {blame.cause} finding no longer holds ({blame.summary})", not refused
    return blame.cause, f"new since the pin: {blame.summary}", not refused


def _example(
    session: Session | None, changes: list[Change], attribution: Attribution | None, cause: str, summary: str
) -> Finding:
    def preference(change: Change) -> tuple[Any, ...]:
        witness = Witness(change.group.op, change.group.mode, change.item, change.expected, change.now)
        return isinstance(change.pinned, dict), not change.item, *witness.preference()

    change = min(sorted(changes, key=lambda change: len(change.item))[:5_000], key=preference)
    group, now, pinned = change.group, change.now, change.pinned
    if failed := failure_kind(pinned):
        pinned, summary = change.expected, f"{summary}. The pin has a failure here ({failed})"
    pinned = attribution.whole(change, pinned) if attribution else pinned
    if pinned is None or is_digest(pinned):
        pinned, summary = "" if group.op in ("decode", "stream") else [], f"{summary}. The pin has a digest"
        summary += " of this answer, and the reference cannot give it again"
    witness = Witness(group.op, group.mode, change.item, pinned, now, group.case_id(change.index))
    if session and attribution:
        finding = describe(session, witness, cause, summary, len(changes))
        if group.op == "encode":  # They are the spec's pieces, which the pinned engine may not have cut.
            finding.expected_pieces = finding.actual_pieces = None
        return finding
    return _without_vocabulary(witness, cause, summary, len(changes))


def _without_vocabulary(witness: Witness, cause: str, summary: str, count: int) -> Finding:
    failure = witness.actual.message if isinstance(witness.actual, Failure) else None
    expected, actual = witness.expected, witness.actual if failure is None else None
    finding = Finding(cause, summary, witness.text, witness.mode, expected, actual, count, witness.op)
    finding.case, finding.failure = witness.case, failure
    if witness.is_decoding:
        finding.ids = witness.item
    elif witness.op == "split":
        finding.expected_pieces, finding.actual_pieces = expected, actual
    else:
        finding.expected_tokens, finding.actual_tokens = ["?"] * len(expected), ["?"] * len(actual or ())
    return finding
