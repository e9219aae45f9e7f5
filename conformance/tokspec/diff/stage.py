"""How one stage of two tokenizers compares."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Stage:
    name: str
    is_same: bool
    """Proved for every input. False means only that there is no proof."""
    detail: str
    clues: Sequence[str] = ()
    """Texts that may show a difference. None of them has been confirmed on the whole tokenizers."""
    fewest_characters: int = 0
    """No shorter text can show a difference in this stage."""
