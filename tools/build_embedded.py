"""Rebuilds the catalogue's embedded vocabularies from tiny-corpus.txt, and updates their hashes.

python tools/build_embedded.py
"""

import re
from array import array
from collections import Counter
from hashlib import sha256
from math import log

from tokspec.corpus.reader import read_corpus, readable
from tokspec.factoring.fitting import fit_factored
from tokspec.fitting.fit import count_pieces, fit, vocabulary_name
from tokspec.fitting.learning import Settings, learn_vocabulary
from tokspec.sources.specs import open_source
from tokspec_reference.spec import Spec, catalogue
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.vocabulary import tokspec_json
from tokspec_reference.vocabulary.tables import Vocabulary, numbered
from tokspec_spec import CATALOGUE

CORPUS = CATALOGUE / "tiny-corpus.txt"

# The --size that `tokspec fit` is given for each.
FITTED = {
    "characters": None,
    "characters-graphemes": None,
    "subword-nmt": 900,
    "subword-nmt-separate": 800,
    "tiny-bpe": 800,
    "tiny-gpt2": 800,
    "tiny-sp-bpe": 1050,
    "lossless-factors": 600,
}
SUBWORDS = 400


def unigram(spec: Spec, texts: list[str]) -> Vocabulary:
    """Every character and the commonest substrings of words, each scored by its share of the counts."""
    words = count_pieces(Tokenizer(spec.changed({"fit.within": r"▁[^▁\s]*|[^▁\s]+"})), texts)
    counts: Counter[str] = Counter()
    for word, count in words.items():
        for start in range(len(word)):
            for end in range(start + 1, min(start + 8, len(word)) + 1):
                counts[word[start:end]] += count
    ranked = sorted(counts, key=lambda token: (-counts[token], token))
    longer = set([token for token in ranked if len(token) > 1][:SUBWORDS])
    tokens = [token for token in ranked if len(token) == 1 or token in longer]
    total = sum(map(counts.__getitem__, tokens))
    vocabulary = numbered([*spec["special_tokens"], *tokens])
    vocabulary.kinds = {0: "unknown", 1: "control", 2: "control"}
    # Rounded first, since the last digit of a logarithm differs between machines.
    vocabulary.scores = array("f", [0, 0, 0, *(round(log(counts[token] / total), 4) for token in tokens)])
    return vocabulary


def wordpiece(spec: Spec, texts: list[str]) -> Vocabulary:
    """The tokens of a BPE with the ## prefix, and each character both with and without it."""
    model = spec.changed({"model": {"kind": "bpe", "merge_order": "list", "continuation_prefix": "##"}})[
        "model"
    ]
    words = count_pieces(Tokenizer(spec), texts)
    learned = learn_vocabulary(words, model, Settings(merges=SUBWORDS))
    alphabet = [prefix + character for prefix in ("", "##") for character in sorted(set("".join(words)))]
    return numbered(list(dict.fromkeys([*spec["special_tokens"], *alphabet, *learned.ids])))


DERIVED = {"tiny-unigram": unigram, "tiny-wordpiece": wordpiece}


def build(name: str) -> bytes:
    source, texts = open_source(name), [document.text for document in readable(read_corpus([CORPUS]))]
    if name in DERIVED:
        return tokspec_json.write(DERIVED[name](source.spec, texts))
    learn = fit_factored if "factors" in source.spec.fields else fit
    return learn(source, texts, name, size=FITTED[name]).files[vocabulary_name(name)]


def main() -> None:
    for name in (*FITTED, *DERIVED):
        content, spec_path = build(name), catalogue()[name]
        (CATALOGUE / vocabulary_name(name)).write_bytes(content)
        digest = sha256(content).hexdigest().encode()
        spec_path.write_bytes(re.sub(rb"(?<=sha256: )\w+", digest, spec_path.read_bytes()))
        print(f"{name}: {len(tokspec_json.read(content).ids)} tokens")


if __name__ == "__main__":
    main()
