"""An engine's answers as a pin keeps them: beside the reference's, and the long ones as digests."""

import hashlib
from dataclasses import dataclass, replace
from typing import Any, get_args

from tokspec.cases.model import CaseGroup
from tokspec.running.trial import Observed
from tokspec_adapters.protocol import Failure, Op

UNSTABLE = ("crash", "timeout")
LONGEST_KEPT = 2_000
"""Ids, pieces or characters. A longer answer is always kept as a digest."""


@dataclass(frozen=True)
class PinnedGroup:
    """An answer here is a list or a text, `{"digest": ...}` or `{"failure": KIND}`."""

    name: str
    op: Op
    mode: str
    are_long: bool
    inputs: list[Any]
    expected: list[Any]
    wrong: list[list[Any]]
    """An index and the engine's answer, wherever that is not the expected one."""

    def __post_init__(self) -> None:
        if self.op not in get_args(Op) or len(self.inputs) != len(self.expected):
            raise ValueError("not a group of cases")
        if not all(0 <= index < len(self.inputs) for index, _ in self.wrong):
            raise ValueError("an answer without a case")

    @property
    def topic(self) -> str:
        return self.mode if self.op == "encode" else self.op

    def answers(self) -> list[Any]:
        answers = list(self.expected)
        for index, answer in self.wrong:
            answers[index] = answer
        return answers

    def only(self, indexes: list[int]) -> "PinnedGroup":
        places = {old: new for new, old in enumerate(indexes)}
        return replace(
            self,
            inputs=[self.inputs[index] for index in indexes],
            expected=[self.expected[index] for index in indexes],
            wrong=[[places[index], answer] for index, answer in self.wrong if index in places],
        )

    def shortened(self, longest: int) -> "PinnedGroup":
        """The reference can give an expected answer again, and the digest shows that it is the same."""
        return replace(self, expected=[_kept(answer, longest) for answer in self.expected])

    def case_id(self, index: int) -> str:
        return CaseGroup(self.name, self.op, self.mode, self.inputs, []).case_id(index)


def pinned_group(seen: Observed) -> PinnedGroup:
    group = seen.group
    wrong = [[index, _kept(seen.actual[index], LONGEST_KEPT)] for index in seen.differing()]
    whole = PinnedGroup(group.name, group.op, seen.mode, group.are_long, group.inputs, group.expected, wrong)
    return whole.shortened(LONGEST_KEPT)


def is_same(kept: Any, answer: Any) -> bool:
    """An error's wording is no part of an answer."""
    return bool(kept == (_kept(answer, 0) if isinstance(kept, dict) else answer))


def is_digest(kept: Any) -> bool:
    return isinstance(kept, dict) and "digest" in kept


def failure_kind(kept: Any) -> str | None:
    return kept.get("failure") if isinstance(kept, dict) else None


def _kept(answer: Any, longest: int) -> Any:
    if isinstance(answer, Failure):
        return {"failure": answer.kind}
    if not isinstance(answer, list | str) or len(answer) <= longest:
        return answer
    # ascii(), unlike repr(), does not depend on the interpreter's Unicode tables.
    return {"digest": hashlib.sha256(ascii(answer).encode()).hexdigest()[:12]}
