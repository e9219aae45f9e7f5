"""Compares two tokenizers stage by stage. If every stage is the same, so is the whole."""

from tokspec.diff.models import compare_models
from tokspec.diff.stage import Stage
from tokspec.diff.steps import compare_steps, meanings, unequal_fields
from tokspec_reference.tokenizer import Tokenizer

_NEIGHBOURS = ("{}", " {}", "{} ", "a{}", "{}a")


def compare_stages(first: Tokenizer, second: Tokenizer) -> list[Stage]:
    splitting = [compare_steps(name, first, second) for name in ("normalize", "split")]
    if not (first.has_model and second.has_model):
        return splitting
    stages = [_added_tokens(first, second), *splitting, compare_models(first, second)]
    stages.append(_fields("frame", first.spec["frame"], second.spec["frame"]))
    if any("factors" in tokenizer.spec.fields for tokenizer in (first, second)):
        stages.append(_fields("factors", _factors(first), _factors(second)))
    return [*stages, _fields("decode", _decoding(first), _decoding(second))]


def _added_tokens(first: Tokenizer, second: Tokenizer) -> Stage:
    # Of two tokens with one text, the later is found.
    ones, others = ({(t.text, t.normalized): t for t in side.added_tokens} for side in (first, second))
    odd = [text for text, late in {**ones, **others} if ones.get((text, late)) != others.get((text, late))]
    detail = f"{len(odd):,} of them differ"
    if not odd and first.spec.semantics().version != second.spec.semantics().version:
        odd = [token.text for token in ones.values() if token.single_word or token.lstrip or token.rstrip]
        detail = "they look at their neighbours under different Unicode versions"
    if not odd and _late_spellings(first) != _late_spellings(second):
        odd, detail = (
            [token.text for token in ones.values() if token.normalized],
            "they normalize differently",
        )
    clues = [neighbours.format(text) for text in odd[:1000] for neighbours in _NEIGHBOURS]
    return Stage("added tokens", not odd, detail if odd else "the same tokens", clues)


def _late_spellings(tokenizer: Tokenizer) -> dict[str, int]:
    return {tokenizer.normalize(token.text): token.id for token in tokenizer.added_tokens if token.normalized}


def _fields(name: str, one: dict[str, object], other: dict[str, object]) -> Stage:
    unequal = unequal_fields(one, other)
    return Stage(name, not unequal, f"they differ in {unequal}" if unequal else "the same")


def _factors(tokenizer: Tokenizer) -> dict[str, object]:
    """Factors read the vocabulary file and the Unicode tables in ways of their own."""
    spec = tokenizer.spec
    sha256 = (spec.get("vocabulary") or {}).get("sha256")
    return {"groups": spec.get("factors"), "vocabulary": sha256, "unicode": spec.semantics()}


def _decoding(tokenizer: Tokenizer) -> dict[str, object]:
    decode, model = tokenizer.spec["decode"], tokenizer.spec["model"]
    return {
        "steps": meanings(tokenizer, decode["steps"]),
        "invalid_utf8": any("bytes" in step for step in decode["steps"]) and decode["invalid_utf8"],
        "the text of some ids": (tokenizer.decoder.spellings, model["kind"] == "identity" and model["units"]),
    }
