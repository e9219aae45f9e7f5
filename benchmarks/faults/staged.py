"""A port in which each stage is a function to replace, and hand-written models to replace one with.

The stages start as those of tokenizers, run one at a time.
"""

import heapq
import json
import re
from functools import cache
from math import inf

from tokspec.sources.specs import open_source

from .ports import Port, engine_file


class StagedPort(Port):
    """`find`, `normalize`, `split` and `word` are the stages. A fault may also edit `file` or `added`."""

    def __init__(self, spec):
        super().__init__(spec)
        self.file = json.loads(engine_file(spec, "tokenizer-json"))
        self.model = self.file["model"]
        self.added = {token["content"]: token for token in self.file["added_tokens"]}
        self.frame = open_source(spec).spec.get("frame") or {}
        self.find = lambda text, finder: finder.split(text)
        self.normalize, self.split, self.word = self.right_normalize, self.right_split, self.right_word
        self.key = lambda piece: piece

    def build(self):
        from tokenizers import Tokenizer

        engine = Tokenizer.from_str(json.dumps(self.file))
        self._normalizer, self._splitter, self._model = engine.normalizer, engine.pre_tokenizer, engine.model
        ordinary = [text for text, token in self.added.items() if not token["special"]]
        self._finders = {"plain": _finder(ordinary), "special": _finder(self.added)}
        self._cache = {}

    def right_normalize(self, text):
        return self._normalizer.normalize_str(text) if self._normalizer else text

    def right_split(self, text):
        return [piece for piece, _ in self._splitter.pre_tokenize_str(text)]

    def right_tokens(self, piece):
        return self._model.tokenize(piece)

    def right_word(self, piece):
        return [token.id for token in self.right_tokens(piece)]

    def run(self, text, mode):
        ids = []
        for index, part in enumerate(
            self.find(text, self._finders["plain" if mode == "plain" else "special"])
        ):
            if index % 2:
                ids.append(self.added[part]["id"])
                continue
            for piece in self.split(self.normalize(part)) if part else ():
                if (key := self.key(piece)) not in self._cache:
                    self._cache[key] = self.word(piece)
                ids += self._cache[key]
        if mode == "framed":
            return [*self.frame.get("before", ()), *ids, *self.frame.get("after", ())]
        return ids


def _finder(texts):
    return re.compile("(" + ("|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)") + ")")


def merge_pairs(model):
    return [tuple(merge.split(" ") if isinstance(merge, str) else merge) for merge in model["merges"]]


def heap_merge(symbols, rank_of, *, tie=1, checks_right=True, most_merges=inf):
    """BPE on a linked list with a heap of candidate pairs, as most fast ports write it."""
    parts, heap = list(symbols), []
    following, preceding = list(range(1, len(parts) + 1)), list(range(-1, len(parts) - 1))

    def offer(left):
        if left >= 0 and (right := following[left]) < len(parts):
            rank = rank_of(parts[left], parts[right])
            if rank is not None:
                heapq.heappush(heap, (rank, tie * left, left, parts[left], parts[right]))

    for left in range(len(parts)):
        offer(left)
    while heap and most_merges:
        *_, left, was_left, was_right = heapq.heappop(heap)
        right = following[left]
        if parts[left] != was_left or right == len(parts):
            continue
        if parts[right] != was_right and (checks_right or rank_of(was_left, parts[right]) is None):
            continue
        parts[left], parts[right], following[left] = was_left + parts[right], None, following[right]
        if following[left] < len(parts):
            preceding[following[left]] = left
        offer(preceding[left])
        offer(left)
        most_merges -= 1
    return [part for part in parts if part]


def hand_bpe(port, **slips):
    """A `word` stage for a byte-level vocabulary."""
    ids, whole = port.model["vocab"], port.model.get("ignore_merges")
    ranks = {pair: rank for rank, pair in enumerate(merge_pairs(port.model))}

    def word(piece):
        if whole and piece in ids:
            return [ids[piece]]
        return [ids[part] for part in heap_merge(piece, lambda *pair: ranks.get(pair), **slips)]

    return word


def hand_viterbi(port, *, later_wins=False, fits=lambda token: True):
    """A `word` stage for Unigram. It reads scores exactly, which tokenizers does not."""
    entries = {text: (n, score) for n, (text, score) in enumerate(port.model["vocab"]) if fits(text)}
    longest, unknown = max(map(len, entries)), port.model["unk_id"]
    penalty = min(score for _, score in entries.values()) - 10

    def word(piece):
        best = [(0.0, 0, None)] + [(-inf, 0, None)] * len(piece)
        for start in range(len(piece)):
            ends = range(start + 1, min(start + longest, len(piece)) + 1)
            found = [(end, *entries[piece[start:end]]) for end in ends if piece[start:end] in entries]
            if not found or found[0][0] != start + 1:
                found.append((start + 1, unknown, penalty))
            for end, number, score in found:
                total = best[start][0] + score
                if total > best[end][0] or (later_wins and total == best[end][0]):
                    best[end] = total, start, number
        ids, end = [], len(piece)
        while end:
            _, end, number = best[end]
            if number != unknown or ids[-1:] != [unknown]:
                ids.append(number)
        return ids[::-1]

    return word


def hand_wordpiece(port, *, length=len, longest=100, keeps_start=False):
    """A `word` stage for WordPiece."""
    ids = port.model["vocab"]
    unknown = ids[port.model["unk_token"]]

    def word(piece):
        if length(piece) > port.model["max_input_chars_per_word"]:
            return [unknown]
        found, start = [], 0
        while start < len(piece):
            prefix = "##" if start else ""
            ends = range(min(len(piece), start + longest), start, -1)
            end = next((end for end in ends if prefix + piece[start:end] in ids), None)
            if end is None:
                return [*found, unknown] if keeps_start else [unknown]
            found.append(ids[prefix + piece[start:end]])
            start = end
        return found

    return word


class ScoredBpePort(Port):
    """SentencePiece's BPE with byte fallback, by hand. `symbols` cuts the text into the first symbols."""

    modes = ("plain",)

    def __init__(self, spec):
        from sentencepiece.sentencepiece_model_pb2 import ModelProto

        super().__init__(spec)
        pieces = ModelProto.FromString(engine_file(spec, "sentencepiece")).pieces
        self.ids = {piece.piece: number for number, piece in enumerate(pieces)}
        self.ranks = {piece.piece: -piece.score for piece in pieces if piece.type == piece.NORMAL}
        self.prefixed = lambda text: " " + text
        self.symbols, self.spelled = list, str.encode

    def build(self):
        self._token = cache(self._ids_of)

    def _ids_of(self, part):
        if part in self.ranks:
            return [self.ids[part]]
        return [self.ids[f"<0x{byte:02X}>"] for byte in self.spelled(part)]

    def run(self, text, _mode):
        symbols = self.symbols(text and self.prefixed(text).replace(" ", "▁"))
        return [
            n for part in heap_merge(symbols, lambda a, b: self.ranks.get(a + b)) for n in self._token(part)
        ]
