"""Puts a suite to an engine, and keeps its answers beside the expected ones."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from tokspec.cases.model import ANY_MODE, CaseGroup
from tokspec_adapters.protocol import Answer, Failure, Op
from tokspec_adapters.session import Session
from tokspec_reference.tokenizer import MODES

Progress = Callable[[int], None]

_SKIPPED = ("unsupported", "not-run")
_WITHOUT = {
    "encode": "the engine gives no ids",
    "split": "the engine does not show its pieces",
    "decode": "the engine does not decode",
    "stream": "the engine has no streaming decoder",
}


@dataclass
class Observed:
    """The cases of a group that an engine answered, in the mode that they ran in."""

    group: CaseGroup
    mode: str
    actual: list[Answer]

    def differing(self) -> list[int]:
        expected = self.group.expected
        if expected == self.actual:
            return []
        return [index for index, answer in enumerate(self.actual) if answer != expected[index]]


@dataclass
class Trial:
    observed: list[Observed] = field(default_factory=list)
    not_tested: dict[str, str] = field(default_factory=dict)

    @property
    def cases(self) -> int:
        return sum(len(seen.actual) for seen in self.observed)


def ask(
    session: Session, op: Op, mode: str, inputs: list[Any], progress: Progress | None = None
) -> list[Answer]:
    """The engine's answers in the form that the reference's have."""
    answers = session.ask(op, mode, inputs, progress)
    if op == "stream":
        return [answer if isinstance(answer, Failure) else "".join(answer) for answer in answers]  # type: ignore[arg-type]
    if op == "decode" and bytes in map(type, answers):
        # An engine that gives bytes leaves broken UTF-8 to its caller, so the spec's rule applies.
        from tokspec_reference.decode import bytes_to_text

        policy = session.source.spec["decode"]["invalid_utf8"].replace("error", "replace")
        return [bytes_to_text(answer, policy) if isinstance(answer, bytes) else answer for answer in answers]
    return answers


def run_trial(session: Session, groups: list[CaseGroup], progress: Progress | None = None) -> Trial:
    trial, skipped, frame = Trial(), Counter[tuple[str, str]](), session.source.spec["frame"]
    growth = _Growth(session)
    for group in groups:
        mode = mode_for(group, session)
        if group.op not in session.ops or mode is None:
            if group.op not in session.ops:
                trial.not_tested[group.op] = _WITHOUT[group.op]
            elif group.mode != "framed" or frame["before"] or frame["after"]:
                trial.not_tested[group.mode] = f"the engine has no {group.mode} mode"
            continue
        if mode == "framed" and group.mode == ANY_MODE:
            group = replace(
                group, expected=[[*frame["before"], *ids, *frame["after"]] for ids in group.expected]
            )
        if group.are_long:
            actual = list(growth.answers(group, mode, progress))
        else:
            actual = ask(session, group.op, mode, group.inputs, progress)
        if Failure in map(type, actual):
            reasons = [a.message if isinstance(a, Failure) and a.kind in _SKIPPED else None for a in actual]
            topic = "long" if group.are_long else mode if group.op == "encode" else group.op
            skipped.update((topic, reason) for reason in reasons if reason)
            kept = [index for index, reason in enumerate(reasons) if not reason]
            group, actual = subset(group, kept), [actual[index] for index in kept]
        trial.observed += [Observed(group, mode, actual)] * bool(actual)
    for (topic, reason), count in skipped.most_common():
        trial.not_tested.setdefault(topic, f"{count:,} case{'s' * (count > 1)}: {reason}")
    return trial


def mode_for(group: CaseGroup, session: Session) -> str | None:
    if group.op != "encode":
        return "plain"
    return next((mode for mode in MODES if mode in session.modes and group.mode in (mode, ANY_MODE)), None)


def subset(group: CaseGroup, indexes: list[int]) -> CaseGroup:
    return replace(
        group, inputs=[group.inputs[i] for i in indexes], expected=[group.expected[i] for i in indexes]
    )


class _Growth:
    """Runs long texts from the shortest up, and stops where a merely slow engine would time out.

    A plain port of BPE is quadratic. That is a gap in what was tested, and not a wrong answer.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._timings: dict[bool, list[tuple[int, float]]] = {True: [], False: []}

    def answers(self, group: CaseGroup, mode: str, progress: Progress | None) -> Iterator[Answer]:
        answers: dict[int, Answer] = {}
        for index in sorted(range(len(group.inputs)), key=lambda index: len(group.inputs[index])):
            answers[index] = self._answer(group.op, mode, group.inputs[index], progress)
        return map(answers.__getitem__, range(len(answers)))

    def _answer(self, op: Op, mode: str, text: str, progress: Progress | None) -> Answer:
        timings = self._timings[len(set(text[:1000])) <= 4]
        if not timings and len(text) > 4_000:
            self._answer(op, mode, text[:2_000], None)
        if timings and self._predicted(timings, len(text)) > self._session.timeout / 3:
            return Failure("not-run", "the engine slows down so much on long texts that they would time out")
        started = time.monotonic()
        [answer] = ask(self._session, op, mode, [text], progress)
        if not isinstance(answer, Failure) or answer.kind == "timeout":
            timings.append((len(text), time.monotonic() - started))
        return answer

    @staticmethod
    def _predicted(timings: list[tuple[int, float]], length: int) -> float:
        longest = max(size for size, _ in timings)
        seconds = max(spent for size, spent in timings if size > longest / 2)
        shorter = [spent / size for size, spent in timings if size <= longest / 2]
        # Time for each character that has not grown with length is linear; too little time is noise.
        is_linear = seconds < 0.02 or (bool(shorter) and seconds / longest < 2 * max(shorter))
        return float(seconds * (length / longest) ** (1 if is_linear else 2))
