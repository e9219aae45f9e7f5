"""Puts a suite to an engine, and keeps its answers beside the expected ones."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from tokspec.cases.model import ANY_MODE, CaseGroup
from tokspec.running.long_texts import Ladder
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
    ladder = Ladder(session.timeout)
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
            actual = _long_answers(session, group, mode, ladder)
        else:
            actual = ask(session, group.op, mode, group.inputs, progress)
        if Failure in map(type, actual):
            reasons = [a.message if isinstance(a, Failure) and a.kind in _SKIPPED else None for a in actual]
            topic = "long" if group.are_long else mode if group.op == "encode" else group.op
            topics = [topic, "encode"] if group.mode == ANY_MODE and topic == mode else [topic]
            skipped.update((name, reason) for name in topics for reason in reasons if reason)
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


def _long_answers(session: Session, group: CaseGroup, mode: str, ladder: Ladder) -> list[Answer]:
    """Asked from the shortest up, since each tells how the engine will bear the next."""
    in_order = sorted(group.inputs, key=len)
    answers = {text: ladder.answer(text, lambda t: ask(session, group.op, mode, [t])[0]) for text in in_order}
    return [answers[text] for text in group.inputs]
