"""Probes whether an engine holds the spec's vocabulary at all, so that a wrong file is one finding."""

from tokspec.cases.model import ANY_MODE, CaseGroup
from tokspec.diagnosis.causes import WRONG_VOCABULARY
from tokspec.diagnosis.evidence import Witness
from tokspec.diagnosis.findings import describe
from tokspec.reports.model import Finding
from tokspec.running.trial import ask, run_trial
from tokspec_adapters.session import Session
from tokspec_reference.errors import TextError


def wrong_vocabulary(session: Session, groups: list[CaseGroup]) -> tuple[Finding, int] | None:
    """The finding and the number of probes, if the engine's ids for ordinary words mean other text."""
    trial = run_trial(
        session, [group for group in groups if (group.name, group.mode) == ("identity", ANY_MODE)]
    )
    if not trial.observed or len(trial.observed[0].differing()) <= trial.cases / 2:
        return None
    seen = trial.observed[0]
    answers = zip(seen.group.inputs, seen.group.expected, seen.actual, strict=True)
    foreign = [
        Witness("encode", seen.mode, text, expected, actual)
        for text, expected, actual in answers
        if isinstance(actual, list) and actual and _means_other_text(session, expected, actual)  # type: ignore[arg-type]
    ]
    if len(foreign) <= trial.cases / 2:
        return None
    summary = (
        f"holds another vocabulary: for {len(foreign)} of {trial.cases} plain words its ids mean other text"
    )
    shifts = {a - e for w in foreign for e, a in zip(w.expected, w.actual, strict=False)}
    if len(shifts) == 1:
        summary = f"numbers the vocabulary differently: its ids are the spec's {shifts.pop():+d}"
    shortest = min(foreign, key=lambda witness: len(witness.item))
    if ask(session, "encode", shortest.mode, [shortest.item]) != [shortest.actual]:
        return None  # Its answers were out of order, or are unsteady.
    return describe(session, shortest, WRONG_VOCABULARY, summary, len(foreign)), trial.cases


def _means_other_text(session: Session, expected: list[int], actual: list[int]) -> bool:
    """A frame, a prefix space, other merges or lost text change the ids too, but bring no other letters."""
    tokenizer = session.source.tokenizer

    def letters(ids: list[int]) -> str:
        return "".join(tokenizer.decode(ids).lower().split())

    try:
        word, given = letters(expected), letters(actual)
        return not set(expected) & set(actual) and word[1:-1] not in given and given not in word
    except TextError:
        return not set(expected) & set(actual)
