"""Asks an engine its pinned cases again. The reference is not run."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from tokspec.pinning.answers import UNSTABLE, PinnedGroup, failure_kind, is_same
from tokspec.running.trial import Progress, ask
from tokspec_adapters.protocol import Answer, Failure
from tokspec_adapters.session import Session

PATIENCE = 5
"""A long text that was answered in time once gets this many timeouts, so that a slow machine is no hang."""


@dataclass
class Change:
    group: PinnedGroup
    index: int
    pinned: Any
    now: Answer

    @property
    def item(self) -> Any:
        return self.group.inputs[self.index]

    @property
    def expected(self) -> Any:
        return self.group.expected[self.index]


@dataclass
class Replay:
    answered: list[tuple[PinnedGroup, list[Answer]]] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    lost: list[Change] = field(default_factory=list)
    """Pinned cases that the engine no longer takes."""
    recurred: Counter[str] = field(default_factory=Counter)
    """The pinned crashes and timeouts that came again."""
    cases: int = 0


def replay(session: Session, groups: list[PinnedGroup], progress: Progress) -> Replay:
    done = Replay()
    for group, is_unstable in _in_order(groups):
        answers, pinned = _answers(session, group, is_unstable, progress), group.answers()
        done.answered.append((group, answers))
        done.cases += len(answers)
        for index in [] if answers == pinned else range(len(answers)):
            change = Change(group, index, pinned[index], answers[index])
            kind = change.now.kind if isinstance(change.now, Failure) else None
            if is_unstable and kind in (*UNSTABLE, "not-run"):
                done.recurred[change.pinned["failure"]] += 1
            elif kind in ("unsupported", "not-run"):
                done.lost.append(change)
                done.cases -= 1
            elif not is_same(change.expected if is_unstable else change.pinned, change.now):
                done.changes.append(change)
    return done


def _in_order(groups: list[PinnedGroup]) -> Iterator[tuple[PinnedGroup, bool]]:
    """Known crashes and hangs come last, because a session skips cases after them."""
    last = []
    for group in groups:
        if unstable := {index for index, answer in group.wrong if failure_kind(answer) in UNSTABLE}:
            last.append(group.only(sorted(unstable)))
            group = group.only([index for index in range(len(group.inputs)) if index not in unstable])
        yield group, False
    yield from ((group, True) for group in last)


def _answers(session: Session, group: PinnedGroup, is_unstable: bool, progress: Progress) -> list[Answer]:
    if group.op not in session.ops or (group.op == "encode" and group.mode not in session.modes):
        what = f"the {group.mode} mode" if group.op in session.ops else group.op
        return [Failure("unsupported", f"it no longer offers {what}")] * len(group.inputs)
    if is_unstable or not group.are_long:
        return ask(session, group.op, group.mode, group.inputs, progress)
    usual, session.timeout = session.timeout, session.timeout * PATIENCE
    answers: list[Answer] = [Failure("not-run", "the engine hung on a shorter text")] * len(group.inputs)
    for index in sorted(range(len(answers)), key=lambda index: len(group.inputs[index])):
        [answers[index]] = ask(session, group.op, group.mode, [group.inputs[index]], progress)
        if getattr(answers[index], "kind", None) == "timeout":
            break
    session.timeout = usual
    return answers
