"""What tokspec made for an engine from the spec. A pin keeps it, since a later release may make it otherwise."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Any

from tokspec_adapters.adapter import Job, Loading
from tokspec_adapters.engine import Engine
from tokspec_adapters.source import Source
from tokspec_adapters.writers import write_as_written

# Each format has its method at the ends of the file, and the vocabulary's tables between them.
HEAD_BYTES = 1_000
"""In a tokenizer.json they count from the start of the tables, since its method comes first and may be long."""
TAIL_BYTES = 256_000
"""Room for SentencePiece's character map."""

_LANDMARK_BYTES = 200
# What engines get beside a file. The other options are not kept: a lock must not choose what a worker imports.
_METHOD_OPTIONS = ("pattern", "steps", "special_tokens", "always_allowed", "frame")


@dataclass(frozen=True)
class KeptFile:
    """A file, less its middle if it is large. A character stands for the byte of that number."""

    head: str
    tail: str
    size: int
    sha256: str

    def __post_init__(self) -> None:
        if len(self.head.encode("latin-1") + self.tail.encode("latin-1")) > self.size:
            raise ValueError("not the ends of a file")

    @classmethod
    def of(cls, content: bytes) -> "KeptFile":
        cut = max(content.find(b'"vocab":'), 0) + HEAD_BYTES
        head, tail = content[:cut], content[cut:][-TAIL_BYTES:]
        return cls(head.decode("latin-1"), tail.decode("latin-1"), len(content), _sha256(content))

    @property
    def is_whole(self) -> bool:
        return len(self.head) + len(self.tail) == self.size

    def restored(self, today: bytes) -> bytes | None:
        """With the middle taken from the file as it is written today; None if that does not hold it."""
        head, tail = self.head.encode("latin-1"), self.tail.encode("latin-1")
        start = today.find(head[-_LANDMARK_BYTES:]) + _LANDMARK_BYTES
        content = head + today[start : start + self.size - len(head) - len(tail)] + tail
        return content if _sha256(content) == self.sha256 else None


@dataclass
class Given:
    files: dict[str, KeptFile] = field(default_factory=dict)
    """By format."""
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class PinnedEngine(Engine):
    """It is given what `given` holds. Whatever else is made for it is added to that."""

    given: Given
    rewritten: list[str] = field(default_factory=list)
    """The formats of the kept files that could not be restored."""

    def prepare(self, job: Job) -> Loading:
        loading = super().prepare(replace(job, pinned=lambda name: self._file(name, job.source)))
        if self.file:
            return loading  # Its options may come from the user's own files.
        made = {name: value for name, value in loading.options.items() if name in _METHOD_OPTIONS}
        kept = {name: self.given.options.setdefault(name, value) for name, value in made.items()}
        return replace(loading, options=loading.options | kept)

    def _file(self, format_name: str, source: Source) -> bytes:
        kept = self.given.files.get(format_name)
        today = b"" if kept and kept.is_whole else write_as_written(format_name, source.tokenizer)
        if kept is None:
            self.given.files[format_name] = KeptFile.of(today)
        elif (content := kept.restored(today)) is not None:
            return content
        else:
            self.rewritten.append(format_name)
        return today


def giving(engine: Engine, given: Given) -> Engine:
    """tokspec makes nothing for a command or a callable."""
    return PinnedEngine(**vars(engine), given=given) if engine.adapter else engine


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
