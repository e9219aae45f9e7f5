"""A spec's decode section as the decoder of a tokenizer.json."""

from itertools import takewhile

from tokspec_adapters.writers.refusal import CannotHoldError, without_step
from tokspec_adapters.writers.tokenizer_json_steps import (
    BYTE_LEVEL,
    Component,
    Step,
    Steps,
    replace_pattern,
    replace_strings,
    sequence,
)
from tokspec_reference.pattern.parser import parse
from tokspec_reference.pattern.template import escape
from tokspec_reference.pattern.tree import TEXT_END, Chars, Sequence
from tokspec_reference.spec import step_kind

_FUSE = {"type": "Fuse"}


def decoder(steps: Steps) -> Component | None:
    waiting, components = list(steps.tokenizer.spec["decode"]["steps"]), _respellings(steps)
    if waiting == [{"join": " "}] and not components:
        return None  # What tokenizers does with no decoder.
    while waiting:
        components += _take_pair(waiting) or _take_step(waiting, steps)
    return sequence("decoders", components or [_FUSE])


def _respellings(steps: Steps) -> list[Component]:
    spec, vocabulary = steps.tokenizer.spec, steps.tokenizer.vocabulary
    fields, unknown, components = spec["decode"], (spec.get("model") or {}).get("unknown"), []
    if "control_as" in fields and (controls := vocabulary.of_kind("control")):
        components.append(
            replace_pattern(rf"\A(?:{'|'.join(map(escape, controls))})\z", fields["control_as"])
        )
    if "unknown_as" in fields and unknown in vocabulary.tokens:
        components.append(replace_pattern(rf"\A{escape(vocabulary.tokens[unknown])}\z", fields["unknown_as"]))
    return components


def _take_pair(waiting: list[Step]) -> list[Component]:
    """A mark that is a space in most tokens, and nothing in the first or the last."""
    by_tokens = {step.get("tokens", "all"): step.get("substitute", {}) for step in waiting[:2]}
    for edge, others in (("first", "not-first"), ("last", "not-last")):
        mark = next(iter(by_tokens.get(edge, ())), "")
        spaces = by_tokens.get(others) or (waiting[0].get("tokens") == edge and by_tokens.get("all"))
        if by_tokens.get(edge) == {mark: ""} and spaces == {mark: " "} and (edge == "last" or len(mark) == 1):
            del waiting[:2]
            if edge == "last":
                return [{"type": "BPEDecoder", "suffix": mark}]
            return [{"type": "Metaspace", "replacement": mark, "prepend_scheme": "always", "split": True}]
    return []


def _take_step(waiting: list[Step], steps: Steps) -> list[Component]:
    if waiting[0] == {"drop": "repeated"} and (ctc := _take_ctc(waiting)):
        return ctc
    step = waiting.pop(0)
    match step_kind(step), step[step_kind(step)], step.get("tokens", "all"):
        case "bytes", "display", _:
            return [BYTE_LEVEL]
        case "bytes", "fallback", _:
            return [{"type": "ByteFallback"}]
        case "join", "", _:
            return [_FUSE]
        case "join", separator, _:
            # With a prefix that no token has, WordPiece puts a space before each later token.
            if separator == " ":
                return [{"type": "WordPiece", "prefix": "\0" * 64, "cleanup": False}, _FUSE]
        case "continuation", prefix, _:
            return [{"type": "WordPiece", "prefix": prefix, "cleanup": False}]
        case "substitute", pairs, "all":
            return replace_strings(pairs)
        case "replace", source, "all":
            return [replace_pattern(steps.pattern(source, step), step["with"])]
        case "replace", source, "last" if not waiting and _is_final_character(source, step, steps):
            return [_FUSE, replace_pattern(steps.pattern(source, step), step["with"])]
        case "strip_start", prefix, _ if all(map(_works_on_joined_text, waiting)):
            # Only a joined text has a start, and byte tokens must be read before the join.
            read_bytes = [{"type": "ByteFallback"}] * any("bytes" in later for later in waiting)
            waiting[:] = [later for later in waiting if "bytes" not in later]
            start = rf"\A(?:{escape(prefix)}){'+' * step['repeat']}"
            return [*read_bytes, _FUSE, replace_pattern(start, "")]
    raise CannotHoldError(
        f"tokenizers has no decoder for this {step_kind(step)} step", without_step(steps.tokenizer.spec, step)
    )


def _take_ctc(waiting: list[Step]) -> list[Component]:
    """CTC drops repeats. Dropping empty tokens as the last step changes no text."""
    between = list(takewhile(lambda step: "substitute" in step and "tokens" not in step, waiting[1:]))
    if waiting[len(between) + 1 :] != [{"drop": "empty"}]:
        return []
    waiting.clear()
    ctc = {"type": "CTC", "pad_token": "", "word_delimiter_token": "", "cleanup": False}
    return [ctc, *(component for step in between for component in replace_strings(step["substitute"]))]


def _is_final_character(source: str, step: Step, steps: Steps) -> bool:
    match parse(source, steps.tokenizer.spec.semantics(step)).tree.items:
        case (Sequence((Chars(), anchor)),):
            return anchor == TEXT_END
    return False


def _works_on_joined_text(step: Step) -> bool:
    if "substitute" in step:
        return step.get("tokens", "all") == "all" and all(len(old) == 1 for old in step["substitute"])
    return step.get("bytes") == "fallback" or step.get("join") == ""
