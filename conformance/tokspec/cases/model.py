"""Cases are kept by column, a group at a time, so that agreement is one list comparison."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from tokspec_adapters.protocol import Op
from tokspec_reference.tokenizer import Tokenizer

DEPTHS = ("golden", "standard", "exhaustive")
DECODING_COVERAGE = "decoding of every id, and of ids that end inside a character"
ANY_MODE = "any"
"""The texts hold no special token, so they can run in whichever mode an engine has."""


@dataclass
class Texts:
    """What a generator makes."""

    name: str
    texts: list[str]
    covers: str
    """What they cover, in words, for the report."""
    shows_cuts: bool = False
    """Whether pieces are worth comparing as well as ids."""
    are_long: bool = False
    names: dict[str, str] = field(default_factory=dict)
    """The written name of each text that has one."""
    resemble_tokens: bool = False
    """Whether an engine that looks for special tokens might find one where the spec does not."""


@dataclass
class CaseGroup:
    name: str
    op: Op
    mode: str
    inputs: list[Any]
    """Texts, or lists of ids for decoding."""
    expected: list[Any]
    are_long: bool = False
    names: dict[str, str] = field(default_factory=dict)

    def case_id(self, index: int) -> str:
        """Depends on the input and not on its position, so it is stable when other cases change."""
        item = self.inputs[index]
        name = self.names.get(item) if isinstance(item, str) else None
        name = name or f"{self.name}/{hashlib.sha256(str(item).encode()).hexdigest()[:12]}"
        return name if self.mode == ANY_MODE else f"{name}/{self.mode}"


@dataclass
class Suite:
    groups: list[CaseGroup]
    coverage: list[str]


def reference_answer(tokenizer: Tokenizer, op: Op, mode: str, item: Any) -> Any:
    if op == "encode":
        return tokenizer.encode(item, "plain" if mode == ANY_MODE else mode)
    return tokenizer.split(item) if op == "split" else tokenizer.decode(item)
