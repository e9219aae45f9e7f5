"""`export --to tiktoken`: a ranks file, and the pattern and special tokens in a JSON file beside it."""

import json

from tokspec.exporting.conforming import Target
from tokspec.exporting.dialects import FANCY_REGEX, translate
from tokspec_adapters.writers.patterns import leaves_nothing_unmatched
from tokspec_adapters.writers.tiktoken_file import settings, settings_path, write
from tokspec_reference.pattern.parser import parse
from tokspec_reference.tokenizer import Tokenizer


def _contents(tokenizer: Tokenizer) -> list[bytes]:
    spec = tokenizer.spec
    beside = settings(spec)
    for step in spec["split"]:
        pattern = translate(beside["pattern"], spec.semantics(step), [FANCY_REGEX])
        if step["unmatched"] == "keep" and not leaves_nothing_unmatched(parse(pattern, FANCY_REGEX).tree):
            pattern = rf"{pattern}|(?:(?!{pattern})[\s\S])+"  # tiktoken drops what no branch takes.
        beside["pattern"] = pattern
    return [write(tokenizer), (json.dumps(beside, indent=2) + "\n").encode()]


def _notes(tokenizer: Tokenizer) -> list[str]:
    notes = [] if tokenizer.has_model else ["The spec stops after split, so the ranks are the 256 bytes."]
    for side, ids in tokenizer.spec["frame"].items():
        if ids:
            notes.append(f"tiktoken frames no text. Where the model needs it, put {ids} {side} the ids.")
    if any(not token.special for token in tokenizer.added_tokens):
        notes.append("Some tokens match in every mode: pass always_allowed as tiktoken's allowed_special.")
    return notes


TARGET = Target("tiktoken", _contents, _notes, lambda ranks: [ranks, settings_path(ranks)])
export = TARGET.export
