import io
import json
import random
from collections import Counter
from itertools import pairwise

import pytest

from support import source
from tokspec.fitting.fit import fit
from tokspec.fitting.merges import MergeLearner
from tokspec.sources.specs import open_source
from tokspec_spec import CATALOGUE

PETS = ["cat\n"] * 10 + ["cats\n"] * 5 + ["dog\n"] * 8 + ["dogs\n"] * 6
TIES = ["smallest-ids", "greatest-strings", "shortest-string", "first-seen"]


def learned(spec, lines, **limits):
    (content,) = fit(spec, lines, "t", **limits).files.values()
    return json.loads(content)


def made(spec, lines):
    return list(map("".join, learned(spec, lines)["merges"]))


def seeded_lines(seed):
    """Words of the embedded text, and words of few letters, which are full of ties and overlaps."""
    chooser, words = random.Random(seed), (CATALOGUE / "tiny-corpus.txt").read_text("utf-8").split()
    words += ["".join(chooser.choices("aabé", k=chooser.randint(1, 9))) for _ in range(300)]
    return [" ".join(chooser.choices(words, k=10)) + "\n" for _ in range(200)]


def merges_by_definition(words, ties, prefix):
    """Counts every pair afresh for each merge."""
    symbols, words = sorted({symbol for word, _ in words for symbol in word}), list(words)
    while True:
        counts = Counter()
        for word, weight in words:
            for pair in pairwise(word):
                counts[pair] += weight
        most = max(counts.values(), default=0)
        if most < 2:
            return
        tied = {pair: pair[0] + pair[1][len(prefix) :] for pair, count in counts.items() if count == most}
        best = {
            "smallest-ids": min(tied, key=lambda pair: list(map(symbols.index, pair))),
            "greatest-strings": max(tied),
            "shortest-string": min(tied, key=lambda pair: (len(tied[pair]), tied[pair])),
            "first-seen": next(iter(tied)),
        }[ties]
        yield *best, tied[best]
        symbols.append(tied[best])
        for word, _ in words:
            for index in range(len(word)):
                if tuple(word[index : index + 2]) == best:
                    word[index : index + 2] = [tied[best]]


@pytest.mark.parametrize("prefix", ["", "##"])
@pytest.mark.parametrize("ties", TIES)
def test_merges_are_those_of_the_definition(ties, prefix):
    chooser = random.Random(0)
    for _ in range(150):
        texts = ["".join(chooser.choices("aab\0é", k=chooser.randint(1, 12))) for _ in range(8)]
        words = [([text[0], *(prefix + c for c in text[1:])], chooser.randint(1, 3)) for text in texts]
        alphabet = sorted({symbol for word, _ in words for symbol in word})
        found = list(MergeLearner(alphabet, words, ties, prefix).merges(2))
        assert found == list(merges_by_definition(words, ties, prefix)), texts


@pytest.mark.parametrize(
    ("ties", "mark", "expected"),
    [
        ("greatest-strings", "</w>", "ca do cat</w> dog</w> gs</w> dogs</w> ts</w> cats</w>"),
        ("smallest-ids", "", "at cat do dog dogs cats"),
        ("shortest-string", "", "at cat do dog dogs cats"),
        ("first-seen", "", "ca cat do dog dogs cats"),
    ],
)
def test_ties_decide_the_merges(ties, mark, expected):
    spec = open_source("subword-nmt", {"fit.ties": ties, "model.end_of_word": mark})
    assert made(spec, PETS) == expected.split()


def test_the_first_counts_are_weighted_by_frequency():
    words = Counter(map(str.strip, PETS))
    learner = MergeLearner(sorted(set("".join(words))), words.items(), "first-seen")
    counts = {learner._joined(pair): count for pair, count in learner._counts.items()}
    assert counts == {"ca": 15, "at": 15, "do": 14, "og": 14, "gs": 6, "ts": 5}


@pytest.mark.parametrize("seed", range(2))
def test_the_merges_of_subword_nmt(seed):
    learn_bpe = pytest.importorskip("subword_nmt.learn_bpe").learn_bpe
    lines, codes = seeded_lines(seed), io.StringIO()
    learn_bpe(lines, codes, 900)
    expected = [line.split(" ") for line in codes.getvalue().split("\n")[1:-1]]
    assert len(expected) == 900
    assert learned(source("subword-nmt"), lines, merges=900)["merges"] == expected


def test_the_merges_of_subword_nmt_where_words_hold_white_space():
    learn_bpe = pytest.importorskip("subword_nmt.learn_bpe").learn_bpe
    chooser, ordinary = random.Random(0), open_source("subword-nmt", {"fit.white_space": "ordinary"})
    miscounted = 0
    for _ in range(15):
        lines, codes = ["".join(chooser.choices("aaabbcd\t\xa0 ", k=400))] * 2, io.StringIO()
        learn_bpe(lines, codes, 40)
        expected = [line.split(" ") for line in dict.fromkeys(codes.getvalue().split("\n")[1:-1])]
        assert learned(source("subword-nmt"), lines, merges=40)["merges"] == expected
        miscounted += learned(ordinary, lines, merges=40)["merges"] != expected
    assert miscounted


@pytest.mark.tokenizers_0
@pytest.mark.parametrize("seed", range(2))
def test_the_merges_and_ids_of_tokenizers(seed):
    tokenizers = pytest.importorskip("tokenizers")
    lines, byte_level = seeded_lines(seed), tokenizers.pre_tokenizers.ByteLevel
    engine = tokenizers.Tokenizer(tokenizers.models.BPE())
    engine.pre_tokenizer = byte_level(add_prefix_space=False)
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=1200, min_frequency=2, initial_alphabet=byte_level.alphabet()
    )
    engine.train_from_iterator(lines, trainer)
    expected, found = json.loads(engine.to_str())["model"], learned(source("gpt2-pattern"), lines, size=1200)
    assert found["merges"] == expected["merges"]
    assert found["tokens"] == list(map(engine.id_to_token, range(1200)))


def test_the_merges_of_sentencepiece_on_the_worked_example():
    sentencepiece, model = pytest.importorskip("sentencepiece"), io.BytesIO()
    options = {"model_type": "bpe", "vocab_size": 16, "add_dummy_prefix": False, "minloglevel": 2}
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=map(str.strip, PETS), model_writer=model, **options
    )
    pieces = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue()).id_to_piece(list(range(3, 9)))
    assert made(open_source("tiny-sp-bpe", {"normalize": []}), PETS) == pieces


def test_a_very_long_piece_is_visited_once_for_each_merge():
    lengths = [
        len(joined) for _, _, joined in MergeLearner(["a"], [("a" * 2**18, 1)], "first-seen").merges(2)
    ]
    assert lengths == [2**power for power in range(1, 18)]
