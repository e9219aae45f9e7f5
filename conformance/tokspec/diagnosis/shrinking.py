"""Shrinks a divergence against the live engine."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any

from tokspec.diagnosis.evidence import Witness
from tokspec.diagnosis.smallest import smallest
from tokspec.running.trial import ask
from tokspec_adapters.protocol import Failure, Op
from tokspec_adapters.session import Session

Oracle = Callable[[Op, str, Any], Any]
"""The right answer to an op, in a mode, for a text or ids; None if there is none."""

BUDGET_SECONDS = 20.0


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

        def first_wrong(candidates: list[Any]) -> Any:
            nonlocal witness
            # A crash costs a restart, so those are tried one at a time.
            batches = [[c] for c in candidates] if is_failure or len(witness.item) > 5_000 else [candidates]
            for batch in takewhile(lambda _: time.monotonic() < deadline, batches):
                if smaller := self._first_wrong(witness, batch, oracle):
                    witness = smaller
                    return smaller.item
            return None

        smallest(witness.item, first_wrong)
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
