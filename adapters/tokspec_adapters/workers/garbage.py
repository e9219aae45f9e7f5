"""One setting for tokspec's own processes. It is here because workers may import nothing else."""

import gc


def collect_rarely() -> None:
    """They make lists of ids by the hundred thousand, and no cycles. Looking for some took a fifth of a run."""
    gc.set_threshold(200_000, 20, 20)
