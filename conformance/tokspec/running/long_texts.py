"""Runs long texts only as far as a merely slow engine can follow.

A plain port of BPE is quadratic. That leaves a gap in what was tested; it is not a wrong answer.
"""

import time
from collections.abc import Callable

from tokspec_adapters.protocol import Answer, Failure

_ALWAYS_SAFE = 2_500
_STEP = 4
_NOISE_SECONDS = 0.005


class Ladder:
    """Before a text that might time out, it times ever longer prefixes of it."""

    def __init__(self, timeout: float) -> None:
        self._allowed = timeout / 3
        self._timings: dict[frozenset[str], list[tuple[int, float]]] = {}

    def answer(self, text: str, ask: Callable[[str], Answer]) -> Answer:
        # Each kind of run has its own costs, and all other text is taken as one kind.
        alphabet = frozenset(text[:1000])
        timings = self._timings.setdefault(alphabet if len(alphabet) <= 4 else frozenset(), [])
        while not self._is_safe(timings, len(text)):
            rung = _STEP * max(timings)[0] if timings else _ALWAYS_SAFE
            if rung >= len(text) or not self._is_safe(timings, rung):
                return Failure(
                    "not-run", "the engine slows down so much on long texts that they would time out"
                )
            if isinstance(_timed(text[:rung], ask, timings), Failure):
                break  # It fails where it should not have been slow, so the text itself has to be tried.
        return _timed(text, ask, timings)

    def _is_safe(self, timings: list[tuple[int, float]], length: int) -> bool:
        if length <= _ALWAYS_SAFE or not timings:
            return length <= _ALWAYS_SAFE
        longest, seconds = max(timings)
        shorter = [spent / size for size, spent in timings if size <= longest / 2 and spent > _NOISE_SECONDS]
        is_linear = bool(shorter) and seconds / longest < 2 * shorter[-1] and length <= 2 * _STEP * longest
        return bool(seconds * (length / longest) ** (1 if is_linear else 2) <= self._allowed)


def _timed(text: str, ask: Callable[[str], Answer], timings: list[tuple[int, float]]) -> Answer:
    started = time.monotonic()
    answer = ask(text)
    if not isinstance(answer, Failure) or answer.kind == "timeout":
        timings.append((len(text), time.monotonic() - started))
    return answer
