"""`export --to tokenizers`: a tokenizer.json for both lines of tokenizers."""

from functools import partial

from tokspec.exporting.conforming import Target
from tokspec.exporting.dialects import FANCY_REGEX, ONIGURUMA, translate
from tokspec.exporting.habits import table_losses
from tokspec.exporting.losses import find_witness
from tokspec_adapters.importers.tokenizer_json.component import RELEASES
from tokspec_adapters.writers.tokenizer_json_file import write
from tokspec_reference.tokenizer import Tokenizer


def _contents(tokenizer: Tokenizer) -> list[bytes]:
    # 1.x runs the patterns on fancy-regex, and so do other engines that read this format.
    return [write(tokenizer, partial(translate, readers=(ONIGURUMA, FANCY_REGEX)))]


def _notes(tokenizer: Tokenizer) -> list[str]:
    notes = (
        [] if tokenizer.has_model else ["The spec stops after split, so the file's model is a placeholder."]
    )
    for loss in table_losses(tokenizer, RELEASES["2.0"]):
        if witness := find_witness(tokenizer, loss):
            notes += [f"{loss}:", *witness.lines("with its own")]
    return notes


TARGET = Target("tokenizers", _contents, _notes)
export = TARGET.export
