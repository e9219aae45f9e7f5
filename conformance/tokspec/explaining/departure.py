"""Asks an engine about one text, and places the first difference no more closely than the engine allows."""

from dataclasses import dataclass, field
from typing import Any

from tokspec.cases.suite import has_cuts
from tokspec.explaining.trace import Trace
from tokspec.running.trial import ask
from tokspec_adapters.protocol import Failure, Op
from tokspec_adapters.session import Session
from tokspec_reference.errors import UnsupportedError
from tokspec_reference.tokenizer import MODES, Tokenizer


@dataclass
class Comparison:
    expected: Any
    actual: Any
    """A `Failure` if the engine raised an error, crashed or hung."""

    @property
    def differs(self) -> bool:
        return bool(self.expected != self.actual)


@dataclass
class Departure:
    compared: dict[Op, Comparison] = field(default_factory=dict)
    not_compared: dict[Op, str] = field(default_factory=dict)
    stages: list[str] = field(default_factory=list)
    """Those among which the first difference lies. Empty if none was seen."""


def find_departure(session: Session, trace: Trace) -> Departure:
    tokenizer, found = session.source.tokenizer, Departure()

    def compare(op: Op, mode: str, item: Any, expected: Any) -> None:
        if op not in session.ops:
            found.not_compared[op] = "the engine does not offer it"
            return
        [actual] = ask(session, op, mode, [item])
        if isinstance(actual, Failure) and actual.kind in ("unsupported", "not-run"):
            found.not_compared[op] = actual.message
        else:
            found.compared[op] = Comparison(expected, actual)

    if has_cuts(tokenizer.spec) and any(isinstance(part, int) for part in trace.final_parts):
        found.not_compared["split"] = "engines show pieces only for text without special or added tokens"
    elif has_cuts(tokenizer.spec):
        compare("split", "plain", trace.text, tokenizer.split(trace.text))
    if trace.ids is not None:
        if mode := _usable_mode(session, trace):
            compare("encode", mode, trace.text, trace.ids)
        else:
            found.not_compared["encode"] = f"the engine has no {trace.mode} mode"
    if trace.decoded is not None:
        compare("decode", "plain", trace.ids, trace.decoded)
    if not found.compared:
        reasons = "; ".join(f"{op}: {why}" for op, why in found.not_compared.items())
        raise UnsupportedError(
            f"nothing could be compared with {session.engine.label}: {reasons or trace.refusal}"
        )
    found.stages = _first_stages(session, trace, found.compared)
    return found


def _usable_mode(session: Session, trace: Trace) -> str | None:
    """The mode asked for, or another in which the spec gives this text the same ids."""
    tokenizer = session.source.tokenizer
    offered = (mode for mode in (trace.mode, *MODES) if mode in session.modes)
    return next((mode for mode in offered if tokenizer.encode(trace.text, mode) == trace.ids), None)


def _first_stages(session: Session, trace: Trace, compared: dict[Op, Comparison]) -> list[str]:
    tokenizer, pieces, ids = session.source.tokenizer, compared.get("split"), compared.get("encode")
    spec = tokenizer.spec
    if pieces and pieces.differs:
        return ["split"] if _is_rewritten_alike(session, trace, pieces) else ["normalize", "split"]
    if ids and ids.differs:
        # An engine may rewrite or cut where the spec does not, so no stage is ruled out unseen.
        stages = ["special tokens"] * tokenizer.holds_token(trace.text) + ["normalize", "split"] * (
            not pieces
        )
        stages += ["model", *["factors"] * ("factors" in spec.fields)]
        if isinstance(ids.actual, Failure):
            return stages
        return ["frame"] if _only_frame_differs(tokenizer, trace, ids.actual) else stages
    return ["decode"] if "decode" in compared and compared["decode"].differs else []


def _is_rewritten_alike(session: Session, trace: Trace, pieces: Comparison) -> bool:
    tokenizer = session.source.tokenizer
    if not tokenizer.rewrites and "encode" not in session.ops:
        return True  # A mere splitter.
    if isinstance(pieces.actual, Failure) or "".join(pieces.actual) != "".join(pieces.expected):
        return False
    # What a split drops, such as spaces that normalizing put in, cannot be seen in the pieces.
    return not tokenizer.rewrites or "".join(pieces.expected) == tokenizer.normalize(trace.text)


def _only_frame_differs(tokenizer: Tokenizer, trace: Trace, actual: list[int]) -> bool:
    bare = tokenizer.encode(trace.text, "special" if trace.mode == "framed" else trace.mode)
    expected_ends = {*tokenizer.spec["frame"]["before"], *tokenizer.spec["frame"]["after"]}
    specials = expected_ends | {token.id for token in tokenizer.added_tokens if token.special}
    # The unknown token is often special too, but it is the model that gives it.
    specials -= {tokenizer.spec["model"].get("unknown")} - expected_ends
    return any(
        actual[start : start + len(bare)] == bare
        and specials.issuperset(actual[:start] + actual[start + len(bare) :])
        for start in range(len(actual) - len(bare) + 1)
    )
