"""Shrinks a divergence against the live engine."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from tokspec.diagnosis.evidence import Witness
from tokspec.running.trial import ask
from tokspec_adapters.protocol import Failure, Op
from tokspec_adapters.session import Session

Oracle = Callable[[Op, str, Any], Any]
"""The right answer to an op, in a mode, for a text or ids; None if there is none."""

BUDGET_SECONDS = 20.0
_SHORT = 14


class Shrinker:
    def __init__(self, answers: Callable[[Op, str, list[Any]], list[Any]]) -> None:
        self._answers = answers
        self._seconds_left = BUDGET_SECONDS

    @classmethod
    def against(cls, session: Session) -> "Shrinker":
        return cls(partial(ask, session))

    def shrink(self, witness: Witness, oracle: Oracle) -> Witness:
        """The shortest part found that is wrong in the same way: another answer, or the same failure."""
        started = time.monotonic()
        # No one text may use up the time of all the others.
        deadline = started + self._seconds_left / 3
        is_failure = isinstance(witness.actual, Failure)
        if is_failure and witness.actual.kind == "timeout":
            return witness
        rounds = _rounds(witness.item)
        while time.monotonic() < deadline and (candidates := next(rounds, None)) is not None:
            # A crash costs a restart, so those are tried one at a time.
            batches = [[c] for c in candidates] if is_failure or len(witness.item) > 5_000 else [candidates]
            found = (
                self._first_wrong(witness, batch, oracle) for batch in batches if time.monotonic() < deadline
            )
            if smaller := next(filter(None, found), None):
                witness, rounds = smaller, _rounds(smaller.item)
        self._seconds_left -= time.monotonic() - started
        return witness

    def _first_wrong(self, witness: Witness, candidates: list[Any], oracle: Oracle) -> Witness | None:
        answers = self._answers(witness.op, witness.mode, candidates)
        for item, actual in zip(candidates, answers, strict=True):
            if getattr(actual, "kind", None) != getattr(witness.actual, "kind", None):
                continue
            expected = oracle(witness.op, witness.mode, item)
            is_unfinished = witness.op == "stream" and "\ufffd" in (expected or "")
            if expected is not None and actual != expected and not is_unfinished:
                return replace(witness, item=item, expected=expected, actual=actual)
        return None


def _rounds(item: Any) -> Iterator[list[Any]]:
    """Smaller inputs, boldest first."""
    size = len(item)
    if size <= _SHORT:
        yield [
            item[start : start + length] for length in range(1, size) for start in range(size - length + 1)
        ]
        yield [item[:index] + item[index + 1 :] for index in range(1, size - 1)]
        return
    if size <= 2_000:
        yield [item[start : start + _SHORT] for start in range(0, size, _SHORT // 2)]
    width = size // 2
    while width:
        starts = range(0, size, width)
        # In a long text only the ends are trimmed finely: what matters there is a length or a position.
        chosen = starts if len(starts) <= (8 if size > 2_000 else 200) else [0, size - width]
        yield list({str(part): part for part in (item[:s] + item[s + width :] for s in chosen)}.values())
        width //= 2
