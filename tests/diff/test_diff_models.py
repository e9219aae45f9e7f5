import random

from random_patterns import texts_up_to
from support import vocabulary_file
from tokspec.diff.models import compare_models
from tokspec.sources.specs import open_source
from tokspec_reference.byte_display import ALPHABET
from tokspec_reference.spec import spec_from_fields
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.vocabulary.readers import read_vocabulary
from tokspec_reference.vocabulary.tables import Vocabulary

TEXTS = texts_up_to(8, "ab")


def bpe(tokens, merges=None, **fields):
    model = {"kind": "bpe", "units": "bytes", "merge_order": "rank" if merges is None else "list"} | fields
    vocabulary = {"format": "tiktoken", "sha256": "0" * 64}
    fields = {
        "tokspec": 1,
        "name": "x",
        "unicode": {"version": "16.0"},
        "model": model,
        "vocabulary": vocabulary,
    }
    ids = {token: number for number, token in enumerate([*ALPHABET, *tokens])}
    return Tokenizer(spec_from_fields(fields), Vocabulary(ids, merges))


def test_a_proof_across_merge_orders_agrees_with_brute_force():
    chooser, counts = random.Random(0), {True: 0, False: 0}
    for _ in range(80):
        tokens, merges = ["a", "b"], []
        for _ in range(chooser.randint(2, 6)):
            pair = chooser.choice(tokens), chooser.choice(tokens)
            if len("".join(pair)) <= 5 and pair not in merges:
                merges.append(pair)
                tokens = list(dict.fromkeys([*tokens, "".join(pair)]))
        if chooser.random() < 0.3:
            chooser.shuffle(merges)
        first = bpe(tokens[2:], whole_piece_lookup=chooser.random() < 0.5)
        second = bpe(tokens[2:], merges, whole_piece_lookup=chooser.random() < 0.5)
        is_proved = compare_models(first, second).is_same
        counts[is_proved] += 1
        if is_proved:
            assert all(first.encode(text) == second.encode(text) for text in TEXTS), merges
    assert min(counts.values()) >= 15


def test_merges_in_another_order_give_a_clue_that_shows_it():
    first, second = bpe(["ab", "bc"]), bpe(["ab", "bc"], [("b", "c"), ("a", "b")])
    stage = compare_models(first, second)
    assert not stage.is_same
    assert [clue for clue in stage.clues if first.encode(clue) != second.encode(clue)][:1] == ["abc"]


def test_llama3_is_one_model_as_ranks_and_as_a_merge_list():
    as_list = open_source(vocabulary_file("llama3.tokenizer.json")).tokenizer
    ranks = read_vocabulary("tiktoken", vocabulary_file("llama3.tiktoken").read_bytes(), None)
    as_ranks = Tokenizer(as_list.spec.changed({"model.merge_order": "rank"}), ranks)
    assert compare_models(as_list, as_ranks).detail.startswith("written differently, but proved")
