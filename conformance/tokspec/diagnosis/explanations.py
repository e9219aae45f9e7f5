"""A confirmed hypothesis with its evidence, and the two ways in which one can still be a wrong cause."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any

from tokspec.diagnosis.evidence import Witness, resembles, shape
from tokspec.diagnosis.experiments import Candidate, reproduces
from tokspec.diagnosis.variant import Hypothesis, Variant


@dataclass(eq=False)
class Explanation:
    candidate: Candidate
    examples: list[Witness]
    """Shrunk texts that it reproduces."""
    explained: list[Witness]
    rivals: list[str]
    """What other hypotheses, which no case tells apart from this one, would say."""


def is_coincidence(explanation: Explanation, unexplained: Sequence[Witness], run_is_small: bool) -> bool:
    """It may fit part of a larger fault by chance. The rest of that fault then looks the same."""
    candidate = explanation.candidate
    pairs = [(left, example) for left in unexplained for example in explanation.examples]
    if run_is_small and len(explanation.explained) <= 2:
        return any(left.is_decoding == example.is_decoding for left, example in pairs)
    if candidate.hypothesis.is_guess:
        return any(resembles(left, example) or resembles(example, left) for left, example in pairs)
    # A change to one field is doubted only where it has its own say, and says the wrong thing.
    return any(
        candidate.before.answer(left.op, left.mode, left.item)
        != candidate.variant.answer(left.op, left.mode, left.item)
        for left, example in pairs
        if (left.op, shape(left)) == (example.op, shape(example))
    )


def fewest(explanations: list[Explanation]) -> list[Explanation]:
    """Without those that only fitted cases which the later ones explain as well."""
    for index in reversed(range(len(explanations) - 1)):
        needless, later = explanations[index], explanations[index + 1 :]
        hypotheses = [_without(explanation.candidate.hypothesis, needless.candidate) for explanation in later]
        if None in hypotheses:
            continue
        kept = [hypothesis for hypothesis in hypotheses if hypothesis]
        variants = list(accumulate(kept, Variant.assuming, initial=needless.candidate.before))
        if all(
            reproduces(variants[-1], w) for explanation in (needless, *later) for w in explanation.explained
        ):
            for explanation, hypothesis, (before, after) in zip(later, kept, pairwise(variants), strict=True):
                explanation.candidate = Candidate(before, hypothesis, after)
            later[-1].explained += needless.explained
            explanations = explanations[:index] + later
    return explanations


def _without(later: Hypothesis, earlier: Candidate) -> Hypothesis | None:
    """The later hypothesis as it would be alone; None if the earlier one cannot be taken out of it."""
    changes = dict(later.changes)
    for key, value in earlier.hypothesis.changes.items():
        if key == "unicode.read_as" and key in changes:
            entries: list[Any] = changes[key]
            changes[key] = [entry for entry in entries if entry != value[-1]]
        elif key.endswith(".unicode.version") and (step := key.removesuffix(".unicode.version")) in changes:
            # A rewritten step carries the version that was assumed for it.
            own = {".".join(map(str, path)): fields for path, fields in earlier.before.spec.steps()}[step]
            changes[step] = changes[step] and {**changes[step], "unicode": own.get("unicode", {})}
        elif any(f"{key}.".startswith(f"{other}.") or other.startswith(f"{key}.") for other in changes):
            return None
        elif value is None and key.rpartition(".")[2].isdigit():
            return None  # It removed a step, so later paths count from another place.
    return None if later.instead else replace(later, changes=changes)


def grouped(explanations: list[Explanation]) -> list[Explanation]:
    """One for each run of explanations that describe one fault."""
    kept: list[Explanation] = []
    for explanation in explanations:
        new = explanation.candidate
        if kept and (hypothesis := _as_one(kept[-1].candidate, new)):
            first = kept.pop()
            joint = Candidate(first.candidate.before, hypothesis, new.variant)
            explanation = Explanation(joint, first.examples, first.explained + explanation.explained, [])
        kept.append(explanation)
    return kept


def _as_one(old: Candidate, new: Candidate) -> Hypothesis | None:
    first, second = old.hypothesis, new.hypothesis
    if first.cause == second.cause and "special_tokens" in first.changes.keys() & second.changes.keys():
        # Each lists all tokens, so the last holds.
        return replace(
            second, changes=first.changes | second.changes, summary=f"{first.summary}; {second.summary}"
        )
    steps = first.changes.get("normalize", [])
    # The rest are details of a step that the engine adds, on which the spec has nothing to say.
    for index, step in enumerate(steps):
        is_added = "form" in step and step not in old.before.spec.written.get("normalize", [])
        path = f"normalize.{index}.unicode.version"
        if is_added and "unicode" in step and list(second.changes) == [path]:
            version = second.changes[path]
            amended = [*steps[:index], {**step, "unicode": {"version": version}}, *steps[index + 1 :]]
            summary = first.summary.replace(step["unicode"]["version"], version)
            return replace(first, changes=first.changes | {"normalize": amended}, summary=summary)
    if steps and not old.before.spec["normalize"] and _normalizes_every_token(new):
        summary = f"{first.summary}; it looks for special and added tokens after that"
        return replace(first, changes=first.changes | second.changes, summary=summary)
    return None


def _normalizes_every_token(candidate: Candidate) -> bool:
    before, after = (variant.tokenizer.added_tokens for variant in (candidate.before, candidate.variant))
    is_about_options = candidate.hypothesis.cause == "token-options"
    return is_about_options and set(after) == {replace(token, normalized=True) for token in before}
