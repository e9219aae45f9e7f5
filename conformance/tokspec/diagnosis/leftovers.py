"""Findings that need no experiment on the spec: failures, and divergences that nothing explains."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from tokspec.cases.material import spread
from tokspec.diagnosis.causes import UNEXPLAINED
from tokspec.diagnosis.evidence import Witness, divergences, rarity, resembles, shape, varied
from tokspec.diagnosis.findings import FAILURE_SUMMARIES, STREAMING_SUMMARY, describe
from tokspec.diagnosis.shrinking import Oracle, Shrinker
from tokspec.reports.model import Finding
from tokspec.running.trial import Trial, ask
from tokspec_adapters.protocol import Failure
from tokspec_adapters.session import Session

MAX_GROUPS = 3
_TRIED = 10
_ASKED_AGAIN = 20
_SHORT = 1_000


def inconsistent(session: Session, trial: Trial) -> list[Finding]:
    """No experiment means anything on an engine that answers the same question in two ways."""
    wrong = [w for w in divergences(trial) if not isinstance(w.actual, Failure)]
    for witness in spread([w for w in wrong if len(w.item) < _SHORT], _ASKED_AGAIN):
        [again] = ask(session, witness.op, witness.mode, [witness.item])
        if again != witness.actual and not isinstance(again, Failure):
            return [_inconsistent(session, witness, again, "when asked for this by itself", len(wrong))]
    return []


def remembered(session: Session, findings: Sequence[Finding]) -> list[Finding]:
    """A cache with a bad key is wrong in the same way each time, so only a new process shows it."""
    suspects = [f for f in findings if f.cause == UNEXPLAINED and f.op == "encode" and len(f.text) < _SHORT]
    if not suspects:
        return []
    fresh = Session(session.engine, session.source, session.timeout)
    fresh.loading = session.loading
    with fresh:
        for found in suspects:
            [again] = ask(fresh, "encode", found.mode, [found.text])
            if again != found.actual and not isinstance(again, Failure):
                witness = Witness("encode", found.mode, found.text, found.expected, found.actual, found.case)
                count = sum(finding.count for finding in findings)
                return [_inconsistent(session, witness, again, "for this in a new process", count)]
    return []


def _inconsistent(session: Session, witness: Witness, again: object, when: str, count: int) -> Finding:
    outcome = "the right answer" if again == witness.expected else "another wrong answer"
    summary = f"gives {outcome} {when}, so its divergences were not diagnosed"
    return describe(session, witness, "inconsistent", summary, count)


def failures(
    session: Session, shrinker: Shrinker, witnesses: Sequence[Witness], oracle: Oracle
) -> list[Finding]:
    """One finding for each kind of failure in encoding, and one in decoding."""
    groups: dict[tuple[str, bool], list[Witness]] = {}
    for witness in witnesses:
        groups.setdefault((witness.actual.kind, witness.is_decoding), []).append(witness)
    return [
        describe(
            session,
            shrinker.shrink(min(group[:50], key=Witness.preference), oracle),
            kind,
            FAILURE_SUMMARIES[kind],
            len(group),
        )
        for (kind, _), group in groups.items()
    ]


def unexplained(
    session: Session, shrinker: Shrinker, witnesses: Sequence[Witness], predicted: Oracle, oracle: Oracle
) -> list[Finding]:
    """Groups them by what their shrunk texts look like. `predicted` allows for the causes already found."""

    def shrunk(witness: Witness) -> Witness:
        start = replace(witness, expected=predicted(witness.op, witness.mode, witness.item))
        small = shrinker.shrink(start, predicted)
        expected = oracle(small.op, small.mode, small.item)
        return witness if expected in (None, small.actual) else replace(small, expected=expected)

    streams = _streaming_faults(session, witnesses)
    findings = []
    if streams:
        example = shrunk(next(iter(streams)))
        findings.append(describe(session, example, "streaming", STREAMING_SUMMARY, len(streams)))
    rest = sorted(
        (w for w in witnesses if w not in streams),
        key=lambda w: (w.op in ("split", "stream"), rarity(w.text), len(w.item)),
    )
    for family in ([w for w in rest if not w.is_decoding], [w for w in rest if w.is_decoding]):
        examples: list[Witness] = []
        for witness in islice(varied(family[:20_000], examples), _TRIED):
            examples.append(shrunk(witness))
        examples = list(
            {shape(e): e for e in sorted(examples, key=Witness.preference, reverse=True)}.values()
        )
        examples = sorted(examples, key=Witness.preference)[
            : 1 if family and family[0].is_decoding else MAX_GROUPS
        ]
        counts = Counter(next((e for e in examples if resembles(w, e)), examples[0]) for w in family)
        findings += [
            _unexplained(session, example, counts[example]) for example in examples if counts[example]
        ]
    return findings


def _streaming_faults(session: Session, witnesses: Sequence[Witness]) -> dict[Witness, None]:
    streamed = [witness for witness in witnesses if witness.op == "stream" and "decode" in session.ops]
    wholes = ask(session, "decode", "plain", [witness.item for witness in streamed])
    return dict.fromkeys(w for w, whole in zip(streamed, wholes, strict=True) if whole == w.expected)


def _unexplained(session: Session, example: Witness, count: int) -> Finding:
    finding = describe(session, example, UNEXPLAINED, "", count)
    if example.is_decoding:
        finding.summary = "it decodes these ids to other text"
    elif finding.actual_pieces is None:
        finding.summary = "it gives other ids"
    elif finding.actual_pieces == finding.expected_pieces:
        finding.summary = "it cuts the same pieces, and gives them other ids"
    else:
        finding.summary = "it cuts other pieces"
    finding.summary += "; no change to the spec that was tried reproduces that"
    return finding
