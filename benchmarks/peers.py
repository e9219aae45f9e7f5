"""Each engine's own `encode` for a spec, called in this process, to time beside the reference."""

import os
from base64 import b64decode

from tokspec_adapters.writers import write_as_written
from tokspec_adapters.writers.tiktoken_file import settings
from tokspec_reference.tokenizer import Tokenizer

os.environ["TOKENIZERS_PARALLELISM"] = "false"
os.environ["RAYON_NUM_THREADS"] = "1"

# The patterns that tiktoken itself ships, which it runs fastest.
_R50K = r"'(?:[sdmt]|ll|ve|re)| ?\p{L}++| ?\p{N}++| ?[^\s\p{L}\p{N}]++|\s++$|\s+(?!\S)|\s"
_CONTRACTIONS = "(?i:'s|'d|'m|'t|'ll|'ve|'re)", "'(?i:[sdmt]|ll|ve|re)"


def _file(source, format_name):
    path = source.published(format_name)
    return path.read_bytes() if path else write_as_written(format_name, source.tokenizer)


def tiktoken_arguments(source):
    pattern = settings(source.spec)["pattern"].replace(*_CONTRACTIONS)
    ranks = {
        b64decode(token): int(rank)
        for token, rank in map(bytes.split, _file(source, "tiktoken").splitlines())
    }
    return {"pat_str": _R50K if source.spec.name == "gpt2" else pattern, "mergeable_ranks": ranks}


def reference(source):
    return Tokenizer(source.spec, source.vocabulary).encode


def tiktoken(source):
    from tiktoken import Encoding

    return Encoding("timed", **tiktoken_arguments(source), special_tokens={}).encode_ordinary


def educational(source):
    from tiktoken._educational import SimpleBytePairEncoding

    encoding = SimpleBytePairEncoding(**tiktoken_arguments(source))
    return lambda text: encoding.encode(text, visualise=None)


def tokenizers(source):
    from tokenizers import Tokenizer

    engine = Tokenizer.from_str(_file(source, "tokenizer-json").decode())
    engine = engine.compile() if hasattr(engine, "compile") else engine
    return lambda text: engine.encode(text, add_special_tokens=False).ids


def sentencepiece(source):
    from sentencepiece import SentencePieceProcessor

    return SentencePieceProcessor(model_proto=_file(source, "sentencepiece")).encode
