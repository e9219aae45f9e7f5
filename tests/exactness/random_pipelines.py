"""Random tokenizer.json files that between them use every deterministic component of tokenizers 0.23."""

import json
import random
from base64 import b64encode
from collections import Counter

from exactness.authorities import Tokenizers, answer
from exactness.random_models import character_map
from support import awkward_texts

PATTERNS = [
    *[r"\s+", r"\w+", r" ?\p{L}+", r"\d{1,3}", r"[.,!?-]", r"\b", r"^\s*", r"\s*$", r"(?=\p{Lu})", " {2,}"],
    *[r"(?i:'s|'t)|\p{N}{1,3}+|\s+(?!\S)", r"[^\s\p{L}]+|\S+|\s", r"\p{Han}+|\p{M}", "e|s*", "."],
]
LITERALS = [" ", "e", "  ", "'s", ".", "▁", "the", "-", "\n", "]"]
ADDED = ["<s>", "</s>", "[MASK]", "the", "ing", " x", "É", "  ", "<|a|>", "<|a|>b", "低", "1234", "\n\n"]
BEHAVIOURS = ["Removed", "Isolated", "MergedWithPrevious", "MergedWithNext", "Contiguous"]


class Pipeline:
    def __init__(self, seed):
        self.seed, self.random, self.kinds = seed, random.Random(seed), set()

    def write(self, path):
        document = {
            "version": "1.0",
            "normalizer": self.sequence("normalizers", self.normalizers),
            "pre_tokenizer": self.sequence("pretokenizers", self.pre_tokenizers),
            "decoder": self.sequence("decoders", self.decoders),
            "model": {"type": "WordLevel", "vocab": {}, "unk_token": "<unk>"},
        }
        path.write_text(json.dumps(document))
        bare = Tokenizers(path).engine
        document["model"] = self.pick("model", self.models(self.pieces(bare)))
        document["post_processor"] = self.post_processor()
        document["added_tokens"] = self.added_tokens(bare)
        path.write_text(json.dumps(document))
        return document

    def flag(self):
        return self.random.random() < 0.5

    def flags(self, *names):
        return {name: self.flag() for name in names}

    def one(self, *choices):
        return self.random.choice(choices)

    def pick(self, stage, options):
        kind = self.one(*options)
        self.kinds.add(f"{stage}.{kind}")
        return {"type": kind, **options[kind]}

    def sequence(self, key, options):
        members = [self.pick(key, options()) for _ in range(self.one(0, 1, 1, 2, 2, 3, 4))]
        return {"type": "Sequence", key: members} if len(members) > 1 else next(iter(members), None)

    def pattern(self):
        return {"Regex": self.one(*PATTERNS)} if self.flag() else {"String": self.one(*LITERALS)}

    def metaspace(self):
        scheme = self.one("always", "first", "never")
        return {"replacement": self.one("▁", "▁", "_", "^"), "prepend_scheme": scheme, "split": self.flag()}

    def byte_level(self):
        return self.flags("add_prefix_space", "trim_offsets", "use_regex")

    def normalizers(self):
        bert = self.flags("clean_text", "handle_chinese_chars", "lowercase")
        return {
            **{
                kind: {}
                for kind in ("NFC", "NFD", "NFKC", "NFKD", "Lowercase", "StripAccents", "Nmt", "ByteLevel")
            },
            "BertNormalizer": bert | {"strip_accents": self.one(None, True, False)},
            "Strip": self.flags("strip_left", "strip_right"),
            "Replace": {"pattern": self.pattern(), "content": self.one("", " ", "▁", "xy", r"\1$0")},
            "Prepend": {"prepend": self.one("▁", " ", "ab")},
            "Precompiled": {
                "precompiled_charsmap": b64encode(character_map(self.one("nmt_nfkc", "nfkc_cf"))).decode()
            },
        }

    def pre_tokenizers(self):
        return {
            **{kind: {} for kind in ("BertPreTokenizer", "Whitespace", "WhitespaceSplit", "UnicodeScripts")},
            "ByteLevel": self.byte_level(),
            "Metaspace": self.metaspace(),
            "CharDelimiterSplit": {"delimiter": self.one(*" e-^")},
            "Digits": self.flags("individual_digits"),
            "FixedLength": {"length": self.random.randint(1, 6)},
            "Punctuation": {"behavior": self.one(*BEHAVIOURS)},
            "Split": {"pattern": self.pattern(), "behavior": self.one(*BEHAVIOURS), "invert": self.flag()},
        }

    def decoders(self):
        return {
            "ByteLevel": self.byte_level(),
            "Metaspace": self.metaspace(),
            "WordPiece": {"prefix": self.one("##", "e"), "cleanup": self.flag()},
            "BPEDecoder": {"suffix": self.one("</w>", "s")},
            "CTC": {"pad_token": "<unk>", "word_delimiter_token": self.one("|", "▁"), "cleanup": self.flag()},
            "Strip": {"content": self.one(*" ▁e."), "start": self.one(0, 1, 2), "stop": self.one(0, 0, 1, 2)},
            "Replace": {"pattern": self.pattern(), "content": self.one("", " ", "xy")},
            "ByteFallback": {},
            "Fuse": {},
        }

    def post_processor(self):
        text, ends = {"Sequence": {"id": "A", "type_id": 0}}, {"cls": ["<s>", 1], "sep": ["</s>", 2]}
        marks = [
            {"SpecialToken": {"id": self.one("x", "y"), "type_id": 0}} for _ in range(self.one(0, 1, 2, 3))
        ]
        marks.insert(self.random.randint(0, len(marks)), text)
        named = {
            name: {"id": name, "ids": ids, "tokens": [name] * len(ids)}
            for name, ids in (("x", [1]), ("y", [2, 0]))
        }
        pair = [text, {"Sequence": {"id": "B", "type_id": 1}}]
        frames = {
            "BertProcessing": ends,
            "RobertaProcessing": ends | self.flags("trim_offsets", "add_prefix_space"),
        }
        frames["ByteLevel"] = self.byte_level()
        last = self.pick(
            "processors",
            frames | {"TemplateProcessing": {"single": marks, "pair": pair, "special_tokens": named}},
        )
        return self.one(
            None, last, last, {"type": "Sequence", "processors": [self.pick("processors", frames), last]}
        )

    def added_tokens(self, bare):
        entries, spellings = [], set()
        for text in self.random.sample(ADDED, self.random.randint(0, 6)):
            flags = self.flags("single_word", "lstrip", "rstrip", "normalized", "special")
            spelling = answer(_normalized, bare, text) if flags["normalized"] else text
            # tokenizers chooses at random between tokens that are normalized alike.
            if spelling and spelling not in spellings:
                spellings.add(spelling)
                entries.append({"id": self.random.randrange(999), "content": text, **flags})
        return entries

    def pieces(self, bare):
        cuts = (answer(_pieces, bare, text) or () for text in awkward_texts(60, self.seed))
        return ["abc", *(piece for cut in cuts for piece in cut if piece)]

    def models(self, pieces):
        byte_tokens = [f"<0x{byte:02X}>" for byte in range(self.one(0, 0xE3, 256))]
        slices = (
            piece[start : start + self.one(1, 1, 2, 3, 5)] for piece in pieces for start in range(len(piece))
        )
        tokens = list(dict.fromkeys(["<unk>", "<s>", "</s>", *slices, *byte_tokens]))
        continued = list(
            dict.fromkeys([*tokens, *(f"##{token}" for token in tokens if self.random.random() < 0.9)])
        )
        coarse = self.flag()  # Whole numbers make ties.
        scores = [
            [token, -float(self.random.randint(1, 6)) if coarse else -9 * self.random.random()]
            for token in tokens
        ]
        return {
            "BPE": self.byte_pairs(pieces, byte_tokens),
            "WordLevel": {"vocab": _numbered([*tokens, *pieces]), "unk_token": "<unk>"},
            "WordPiece": {
                "vocab": _numbered(continued),
                "unk_token": "<unk>",
                "continuing_subword_prefix": self.one("##", "##", ""),
                "max_input_chars_per_word": self.one(4, 100),
            },
            "Unigram": {"vocab": scores, "unk_id": 0, "byte_fallback": self.flag()},
        }

    def byte_pairs(self, pieces, byte_tokens):
        prefix, suffix = self.one("", "", "##"), self.one("", "", "</w>")
        words = [[piece[0], *(prefix + character for character in piece[1:])] for piece in pieces]
        for word in words:
            word[-1] += suffix
        tokens, merges = ["<unk>", "<s>", "</s>", *Counter(unit for word in words for unit in word)], []
        for word in self.random.choices(words, k=150):
            if len(word) > 1:
                index = self.random.randrange(len(word) - 1)
                merges.append(word[index : index + 2])
                word[index : index + 2] = [word[index] + word[index + 1][len(prefix) :]]
                tokens.append(word[index])
        if self.flag():
            self.random.shuffle(merges)
        return {
            "vocab": _numbered([*tokens, *byte_tokens]),
            "merges": merges,
            "unk_token": self.one("<unk>", "<unk>", None),
            "continuing_subword_prefix": prefix or None,
            "end_of_word_suffix": suffix or None,
            **self.flags("fuse_unk", "byte_fallback", "ignore_merges"),
        }


def _numbered(tokens):
    return {token: number for number, token in enumerate(dict.fromkeys(tokens))}


def _normalized(engine, text):
    return engine.normalizer.normalize_str(text) if engine.normalizer else text


def _pieces(engine, text):
    text = _normalized(engine, text)
    return (
        [piece for piece, _ in engine.pre_tokenizer.pre_tokenize_str(text)]
        if engine.pre_tokenizer
        else [text]
    )
