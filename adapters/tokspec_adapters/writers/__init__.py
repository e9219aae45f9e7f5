"""Writers turn a spec into an engine's file. Adapters and `export` share them."""

from importlib import import_module

from tokspec_reference.tokenizer import Tokenizer

# For each format: the name to write, then other names that it goes by in a model's folder.
FILE_NAMES = {
    "tokenizer-json": ("tokenizer.json",),
    "tiktoken": ("ranks.tiktoken", "*.tiktoken", "tokenizer.model"),
    "sentencepiece": ("tokenizer.model", "*.model"),
    "subword-nmt": ("codes.txt", "*.codes", "codes*"),
    "fsv": ("vocabulary.fsv", "*.fsv"),
    "gguf": ("vocabulary.gguf", "*.gguf"),
}


def write_as_written(format_name: str, tokenizer: Tokenizer) -> bytes:
    """The spec in a format, with patterns untranslated. Raises UnsupportedError if it does not fit."""
    module = import_module(f"{__name__}.{format_name.replace('-', '_')}_file")
    return bytes(module.write(tokenizer))
