"""Keeps a scan's tally as it goes, so that a killed scan can resume. It holds no document."""

import contextlib
import time
from typing import Any

from tokspec.scanning.tally import Tally
from tokspec_adapters.storage import CacheEntry

SECONDS_BETWEEN_SAVES = 1.0


class Checkpoint:
    def __init__(self, key: Any) -> None:
        """The key holds all that the tally depends on."""
        self._entry = CacheEntry("scans", key)
        self._saved_at = 0.0

    def load(self) -> Tally | None:
        with contextlib.suppress(TypeError, KeyError):  # Written by another release.
            return Tally.from_json(self._entry.read())
        return None

    def save_now_and_then(self, tally: Tally) -> None:
        if time.monotonic() > self._saved_at + SECONDS_BETWEEN_SAVES:
            self._entry.write(tally)
            self._saved_at = time.monotonic()

    def discard(self) -> None:
        self._entry.remove()
