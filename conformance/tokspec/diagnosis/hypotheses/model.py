"""The engine's model has another rule."""

from collections.abc import Iterator

from tokspec.diagnosis.hypotheses.clues import Clues, differs, other_values
from tokspec.diagnosis.variant import Hypothesis

_CHOICES = {
    "ties": "merge-ties",
    "whole_piece_lookup": "whole-piece-lookup",
    "merge_order": "merge-order",
    "precision": "score-precision",
    "scores": "score-precision",
    "fuse_unknown": "unknown-input",
    "byte_fallback": "unknown-input",
    "end_of_word_alone": "word-marks",
}


def propose(clues: Clues) -> Iterator[Hypothesis]:
    model, witnesses = clues.spec.get("model"), clues.of("encode")
    if not model or not witnesses:
        return
    values = [
        (field, value, cause)
        for field, cause in _CHOICES.items()
        if field in model
        for value in other_values(f"{model['kind']}_model", field, model[field])
    ]
    values += [
        (field, "", "word-marks") for field in ("continuation_prefix", "end_of_word") if model.get(field)
    ]
    unknown = model.get("unknown")
    with_unknown = [w for w in witnesses if unknown == "drop" or unknown in (w.expected or ())]
    strangers = dict.fromkeys(
        n for w in with_unknown for n in w.actual if n not in (w.expected or ()) and n >= 0
    )
    values += [
        ("unknown", value, "unknown-input") for value in ["drop", *list(strangers)[:3]] if with_unknown
    ]
    if "max_characters" in model:
        longest = [
            len(piece) for witness in witnesses for piece in clues.current.tokenizer.split(witness.item)[:3]
        ]
        limits = dict.fromkeys(
            [*(length - 1 for length in longest), *longest, 200, 255, 256, 512, 1_000, 10**6]
        )
        values += [("max_characters", limit, "word-length") for limit in limits if limit > 3]
    for field, value, cause in values:
        yield Hypothesis(
            cause,
            differs(f"model.{field}", value or repr(value).lower(), model[field]),
            {f"model.{field}": value},
            is_guess=field == "max_characters",
        )
