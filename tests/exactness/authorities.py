"""The real engines, called directly on a published file, and their comparison with the reference."""

import json
import os
from base64 import b64decode

from tokspec_reference.errors import TextError
from tokspec_reference.pattern.template import build_pattern

os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
REFUSED = "refused"


class Tokenizers:
    modes = ("plain", "special", "framed")

    def __init__(self, path):
        import tokenizers

        self.engine = tokenizers.Tokenizer.from_file(str(path))
        if hasattr(self.engine, "compile"):
            self.engine.truncation = self.engine.padding = None
            self.engine = self.engine.compile()
        else:
            self.engine.no_truncation()
            self.engine.no_padding()

    def encode(self, text, mode):
        options = {"add_special_tokens": mode == "framed"}
        if hasattr(self.engine, "no_padding"):
            self.engine.encode_special_tokens = mode == "plain"
        else:
            options["encode_special_tokens"] = mode == "plain"
        return list(self.engine.encode(text, **options).ids)

    def decode(self, ids):
        return self.engine.decode(ids, skip_special_tokens=False)


class SentencePiece:
    modes = ("plain",)

    def __init__(self, path):
        import sentencepiece

        self.engine = sentencepiece.SentencePieceProcessor(model_file=str(path))

    def encode(self, text, mode):
        return self.engine.encode(text)

    def decode(self, ids):
        return self.engine.decode(ids) if ids else ""


class Tiktoken:
    modes = ("plain", "special")

    def __init__(self, path, tokenizer):
        import tiktoken

        if tokenizer.spec["vocabulary"]["format"] == "tekken":
            document = json.loads(path.read_bytes())
            pattern, shift = document["config"]["pattern"], document["config"]["default_num_special_tokens"]
            entries = document["vocab"][: document["config"]["default_vocab_size"] - shift]
            ranks = {b64decode(entry["token_bytes"]): entry["rank"] + shift for entry in entries}
        else:
            pattern = build_pattern(tokenizer.spec["split"][0])
            ranks = {b64decode(t): int(rank) for t, rank in map(bytes.split, path.read_bytes().splitlines())}
        special = {token.text: token.id for token in tokenizer.added_tokens}
        self.engine = tiktoken.Encoding(
            "tested", pat_str=pattern, mergeable_ranks=ranks, special_tokens=special
        )

    def encode(self, text, mode):
        if mode == "plain":
            return self.engine.encode_ordinary(text)
        return self.engine.encode(text, allowed_special="all", disallowed_special=())

    def decode(self, ids):
        return self.engine.decode(ids)


def authority_of(source):
    path, format_name = source.locate(source.spec, ("vocabulary",)), source.spec["vocabulary"]["format"]
    engine = {"tokenizer-json": Tokenizers, "sentencepiece": SentencePiece}.get(format_name)
    return engine(path) if engine else Tiktoken(path, source.tokenizer)


def mismatches(tokenizer, authority, texts, id_lists=(), modes=None):
    """Each difference in ids or in decoded text, as (what, input, expected, actual)."""
    for text in texts:
        results = []
        for mode in modes or authority.modes:
            if (expected := answer(authority.encode, text, mode)) is None:
                continue
            if (actual := _own_answer(tokenizer.encode, text, mode)) != expected:
                yield mode, text, expected, actual
            results.append(expected)
        yield from _decoding_mismatches(tokenizer, authority, [ids for ids in results[-1:] if ids != REFUSED])
    yield from _decoding_mismatches(tokenizer, authority, id_lists)


def _decoding_mismatches(tokenizer, authority, id_lists):
    for ids in id_lists:
        expected = answer(authority.decode, ids)
        if expected is not None and (actual := _own_answer(tokenizer.decode, ids)) != expected:
            yield "decode", ids, expected, actual


def answer(call, *arguments):
    """None where the engine panics, which leaves nothing to compare with."""
    try:
        return call(*arguments)
    except Exception:
        return REFUSED
    except BaseException as error:
        if type(error).__name__ != "PanicException":
            raise
        return None


def _own_answer(call, *arguments):
    try:
        return call(*arguments)
    except TextError:
        return REFUSED
