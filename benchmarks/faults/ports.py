"""Ports that share no logic with the reference: a real engine, or a few lines of Python, with parts to spoil.

A port is right until a fault changes one of its attributes.
"""

import json
import re
from base64 import b64decode
from functools import cache
from itertools import pairwise

from tokspec.sources.specs import open_source
from tokspec_adapters.writers import write_as_written
from tokspec_reference.unicode.charset import CharSet
from tokspec_reference.unicode.tables import property_set

CL100K = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s+$|\s*[\r\n]|\s+(?!\S)|\s"
)
GPT2 = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
_CASED = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]", "(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
O200K = (
    r"[^\r\n\p{{L}}\p{{N}}]?{0}*{1}+{2}|[^\r\n\p{{L}}\p{{N}}]?{0}+{1}*{2}".format(*_CASED)
    + r"|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)


@cache
def engine_file(spec, format_name):
    source = open_source(spec)
    path = source.published(format_name)
    return path.read_bytes() if path else write_as_written(format_name, source.tokenizer)


class Port:
    """`before` may spoil the text, `after` the ids, and `parts` may cut the text up first."""

    modes = ("plain", "special", "framed")

    def __init__(self, spec):
        self.spec = spec
        self.before = lambda text: text
        self.parts = lambda text: [text]
        self.after = lambda ids, mode: ids
        self.mode_used = lambda mode: mode

    def encode(self, text, mode):
        parts = self.parts(self.before(text))
        return self.after([n for part in parts for n in self.run(part, self.mode_used(mode))], mode)


class RanksPort(Port):
    """Byte-level BPE on tiktoken, or on the merge loop below once `choose` or `whole_pieces` is changed."""

    modes = ("plain", "special")

    def __init__(self, spec):
        super().__init__(spec)
        self.ranks = dict(_ranks(spec))
        self.pattern = {"o200k_base": O200K}.get(spec, CL100K)
        self.special = dict(open_source(spec).spec["special_tokens"])
        self.choose, self.whole_pieces = None, True

    def reclass(self, name, members):
        """Spells a property out as other members."""
        body = "".join(f"\\x{{{low:X}}}-\\x{{{high:X}}}" for low, high in members.ranges)
        self.pattern = self.pattern.replace(name, f"[{body}]")
        if name == r"\s":
            self.pattern = self.pattern.replace(r"\S", f"[^{body}]")

    def build(self):
        import tiktoken

        self._encoding = tiktoken.Encoding(
            "port", pat_str=self.pattern, mergeable_ranks=self.ranks, special_tokens=self.special
        )
        if self.choose or not self.whole_pieces:
            letters, numbers = (property_set(name, "16.0").as_class()[1:-1] for name in "LN")
            spaces = property_set("White_Space", "16.0").as_class()[1:-1]
            pattern = self.pattern.replace(r"\p{L}+", r"[\p{L}]+").replace(r"\p{N}{", r"[\p{N}]{")
            pattern = re.sub(r"(?<!\^)\\s", r"[\\s]", pattern).replace(r"\S", r"[^\s]").replace("$", r"\Z")
            pattern = pattern.replace(r"\p{L}", letters).replace(r"\p{N}", numbers).replace(r"\s", spaces)
            self._split, self._merge = re.compile(pattern).findall, cache(self._merged)
            self.modes, self.run = (
                ("plain",),
                lambda text, _: [n for p in self._split(text) for n in self._merge(p)],
            )

    def run(self, text, mode):
        if mode == "plain":
            return self._encoding.encode_ordinary(text)
        return self._encoding.encode(text, allowed_special="all")

    def _merged(self, piece):
        data, ranks = piece.encode(), self.ranks
        if self.whole_pieces and data in ranks:
            return [ranks[data]]
        parts = [data[n : n + 1] for n in range(len(data))]
        while pairs := [(ranks[a + b], n) for n, (a, b) in enumerate(pairwise(parts)) if a + b in ranks]:
            _, index = (self.choose or min)(pairs)
            parts[index : index + 2] = [parts[index] + parts[index + 1]]
        return [ranks[part] for part in parts]


@cache
def _ranks(spec):
    return {
        b64decode(token): int(rank)
        for token, rank in map(bytes.split, engine_file(spec, "tiktoken").splitlines())
    }


class JsonPort(Port):
    """Any tokenizer.json, on tokenizers."""

    def __init__(self, spec):
        super().__init__(spec)
        self.file = json.loads(engine_file(spec, "tokenizer-json"))
        self.model = self.file["model"]

    def build(self):
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_str(json.dumps(self.file))

    def run(self, text, mode):
        self._tokenizer.encode_special_tokens = mode == "plain"
        return self._tokenizer.encode(text, add_special_tokens=mode == "framed").ids


class PiecesPort(Port):
    """A SentencePiece model, on sentencepiece."""

    modes = ("plain",)

    def __init__(self, spec):
        from sentencepiece.sentencepiece_model_pb2 import ModelProto

        super().__init__(spec)
        self.model = ModelProto.FromString(engine_file(spec, "sentencepiece"))

    def build(self):
        from sentencepiece import SentencePieceProcessor

        self._processor = SentencePieceProcessor(model_proto=self.model.SerializeToString())

    def run(self, text, _mode):
        return self._processor.encode(text)


def unicode_set(*names, version="16.0"):
    return CharSet(span for name in names for span in property_set(name, version).ranges)
