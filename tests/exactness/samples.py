"""Texts and ids on which to compare a tokenizer with its authority."""

import random

from support import awkward_texts


def seeded_texts(tokenizer, count, seed=0):
    """Awkward strings, among them the tokenizer's own special and added tokens."""
    tokens = [token.text for token in tokenizer.added_tokens]
    chosen = random.Random(seed).sample(tokens, min(len(tokens), 12))
    return awkward_texts(count, seed, extra=chosen)


def seeded_ids(tokenizer, count, seed=0):
    """Ids in orders that encoding never gives."""
    chooser, known = random.Random(seed), sorted(tokenizer.decoder.spellings)
    pools = known, known[:400], known[-20:], known[:8]
    return [
        [chooser.choice(chooser.choice(pools)) for _ in range(chooser.randint(1, 6))] for _ in range(count)
    ]


def every_code_point():
    """Each between a letter and a contraction, where its class decides the cut; many to a text."""
    characters = [chr(number) for number in range(0x110000) if not 0xD800 <= number <= 0xDFFF]
    return ["".join(f"a{c}'s " for c in characters[n : n + 64]) for n in range(0, len(characters), 64)]
