"""What hypotheses are drawn from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tokspec.diagnosis.evidence import Witness
from tokspec.diagnosis.variant import Variant
from tokspec_adapters.session import Session
from tokspec_reference.spec import Fields, Spec, step_kind
from tokspec_reference.unicode.tables import VERSIONS
from tokspec_reference.validation import schema


@dataclass(frozen=True)
class Clues:
    session: Session
    current: Variant
    shrunk: Sequence[Witness]
    remaining: Sequence[Witness]

    @property
    def spec(self) -> Spec:
        return self.current.spec

    def of(self, *ops: str) -> list[Witness]:
        return [witness for witness in self.shrunk if witness.op in ops]

    def steps(self, *kinds: str) -> Iterator[tuple[str, Fields]]:
        """The steps of those kinds that work on text, each with its dotted path."""
        for path, step in self.spec.steps() if self.of("encode", "split") else ():
            if path[0] != "decode" and (not kinds or step_kind(step) in kinds):
                yield ".".join(map(str, path)), step


def other_values(definition: str, field: str, value: Any) -> list[Any]:
    """What else the schema allows in a field that is a choice or a flag."""
    root = schema("spec")
    allowed = root["$defs"].get(definition, root["properties"].get(definition))["properties"][field]
    return [other for other in allowed.get("enum", [True, False]) if other != value]


def nearest_versions(version: str) -> list[str]:
    """Every Unicode version, this one first. Among versions that fit equally, the nearest is named."""
    return sorted(VERSIONS, key=lambda other: abs(float(other) - float(version)))


def differs(field: str, actual: Any, written: Any) -> str:
    def spelled(value: Any) -> str:
        return str(value).lower() if isinstance(value, bool) else str(value)

    return f"behaves as if {field} were {spelled(actual)}, the spec says {spelled(written)}"
