"""What makes a spec wrong that its JSON Schema cannot say, alone or with its vocabulary."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tokspec_reference.documents import FieldPath
from tokspec_reference.errors import PatternError, suggestion
from tokspec_reference.pattern.parser import parse, parse_class
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.pattern.tree import width

if TYPE_CHECKING:
    from tokspec_reference.spec import Spec
    from tokspec_reference.vocabulary.tables import Vocabulary

MAX_GROWTH = 100_000


def check_meaning(spec: "Spec", kinds: dict[FieldPath, str]) -> None:
    """`kinds` has the kind of each step, by its path."""
    if "extends" in spec.written:
        raise spec.error(("extends",), "only a spec file can extend another")
    _check_model(spec, spec.get("model") or {"kind": "identity"})
    for text in spec["added_tokens"]:
        if text in spec["special_tokens"]:
            raise spec.error(("added_tokens", text), "it is also in special_tokens. Remove one.")
    _check_read_as(spec, (), spec.fields)
    growth = {True: 1.0, False: 1.0}
    for path, step in spec.steps():
        kind, is_decoding = kinds[path], path[0] == "decode"
        _check_read_as(spec, path, step)
        if "tokens" in step and not is_decoding:
            raise spec.error((*path, "tokens"), "only decode steps choose tokens. Remove it.")
        if kind == "pattern" and "keep" not in (step["matches"], step["unmatched"]):
            raise spec.error(path, "one of matches and unmatched must be keep")
        try:
            growth[is_decoding] *= _growth(spec, step, kind)
        except PatternError as error:
            raise spec.error((*path, kind), str(error)) from None
        if growth[is_decoding] > MAX_GROWTH:
            raise spec.error(
                path, f"the steps up to here could make a text over {MAX_GROWTH:,} times as long"
            )


def check_vocabulary(spec: "Spec", vocabulary: "Vocabulary") -> None:
    """Refuses a field that asks for what the vocabulary lacks. The stages would, too, but know no line."""
    from tokspec_reference.models.unigram import MAX_SCORE

    model, scores = spec.get("model") or {"kind": "identity"}, vocabulary.scores
    if model["kind"] == "unigram" and (scores is None or not all(abs(s) < MAX_SCORE for s in scores)):
        raise spec.error(("model", "kind"), "unigram needs a vocabulary with a finite score for each token")
    order, unknown = model["merge_order"] if model["kind"] == "bpe" else None, model.get("unknown")
    if (order == "list" and vocabulary.merges is None) or (order == "score" and scores is None):
        missing = "merge list" if order == "list" else "scores"
        raise spec.error(("model", "merge_order"), f"the vocabulary has no {missing}. Try rank.")
    if order == "list" and isinstance(unknown, int) and unknown not in vocabulary.tokens:
        raise spec.error(("model", "unknown"), f"the vocabulary has no id {unknown}")
    maps = [*vocabulary.character_maps, "none"]
    for path, step in spec.steps():
        if (name := step.get("character_map", "none")) not in maps:
            message = f"the vocabulary file has no character map {name}. {suggestion(name, maps)}"
            raise spec.error((*path, "character_map"), message)


def _check_model(spec: "Spec", model: dict[str, Any]) -> None:
    if model["kind"] != "identity" and not spec.written.keys() & {"vocabulary", "fit"}:
        raise spec.error(
            ("model",), f"a {model['kind']} model needs a vocabulary, or a fit section to learn one."
        )
    if model.get("continuation_prefix") and model.get("merge_order", "list") != "list":
        raise spec.error(("model", "continuation_prefix"), "it needs a merge list. Add `merge_order: list`.")


def _check_read_as(spec: "Spec", path: FieldPath, holder: dict[str, Any]) -> None:
    for index, entry in enumerate(holder.get("unicode", {}).get("read_as", ())):
        try:
            parse_class(entry["characters"], replace(spec.semantics(holder), read_as=()))
        except PatternError as error:
            raise spec.error((*path, "unicode", "read_as", index, "characters"), str(error)) from None


def _growth(spec: "Spec", step: dict[str, Any], kind: str) -> float:
    """By how much a step can multiply a text's length, again and again. It parses the step's pattern."""
    if kind in ("pattern", "replace", "pad"):
        tree = parse(build_pattern(step) if kind == "pattern" else step[kind], spec.semantics(step)).tree
        added, shortest = len(step.get("with", "")) * (1 + (kind == "pad")), width(tree)[0]
        return max(1, added / shortest) if shortest and kind == "replace" else 1 + added
    if kind == "substitute":
        factor = 1.0
        for old, new in step[kind].items():
            factor *= max(1, len(new) / len(old))
        return factor
    return 2 if kind in ("show_bytes", "character_map") else 1
