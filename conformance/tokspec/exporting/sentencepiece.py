"""`export --to sentencepiece`: a .model file."""

from tokspec.exporting.conforming import Target
from tokspec_adapters.writers.sentencepiece_file import write
from tokspec_reference.tokenizer import Tokenizer


def _notes(tokenizer: Tokenizer) -> list[str]:
    if not tokenizer.added_tokens:
        return []
    return ["sentencepiece never looks for special tokens in a text. Add their ids yourself."]


TARGET = Target("sentencepiece", lambda tokenizer: [write(tokenizer)], _notes)
export = TARGET.export
