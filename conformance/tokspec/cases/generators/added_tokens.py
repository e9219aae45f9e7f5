"""Special and added tokens beside spaces, words and each other, and texts that nearly are one."""

import re
from collections.abc import Iterator
from itertools import product

from tokspec.cases.material import Material, packed, spread
from tokspec.cases.model import Texts

_IN_DEPTH = 14
_SIDES = ["", " ", "  ", "\n", "\t", "\u3000", "_", "1", ".", "é", "\r\n", "😀"]
# A normalizer that runs too early joins one of these to the token's last character: > and U+0338 make ≯.
_MARKS = ["\u0301", "\u0338", "\u200d"]


def generate(material: Material) -> Iterator[Texts]:
    tokens = material.tokenizer.added_tokens
    user_defined = material.tokenizer.vocabulary.of_kind("user-defined")
    if not tokens and not user_defined:
        return
    word = material.words[0]
    every = [*(token.text for token in tokens), *user_defined]
    # Each combination of options gets the full treatment; so does a sample of the rest.
    options = {(t.special, t.normalized, t.lstrip, t.rstrip, t.single_word): t.text for t in tokens}
    # An engine has code of its own for the tokens of the frame, and for the unknown one.
    frame = material.spec["frame"]
    with_roles = [*frame["before"], *frame["after"], material.model.get("unknown")]
    chosen = [*options.values(), *(token.text for token in tokens if token.id in with_roles)]
    chosen = list(dict.fromkeys([*chosen, *spread(every, _IN_DEPTH), every[-1]]))
    in_each_place = [f"{token}{word} {token} {word}{token}{word}\n{token}" for token in every]
    texts = packed(in_each_place, " ", 1 + len(every) // 1_200)
    for token in chosen:
        texts += [
            before + token + after for before, after in product([*_SIDES, word, f"{word} "], ["", " ", word])
        ]
        texts += [token + after + word for after in [*_SIDES, *_MARKS]]
        wide = "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in token)
        texts += [token[:-1], token[1:], token.swapcase(), token[0] + token, token + token[-1], wide]
        texts += [token[:-1] + token, token[0] + " " + token[1:], f"{token} {token}{token}\n{token}"]
        # An engine may match the form of the tokens, and not their list.
        texts += [
            re.sub("[A-Za-z]+", word, token),
            *(re.sub("[0-9]+", n, token) for n in (r"0\g<0>", "99999")),
        ]
    texts += [first + gap + second for first, second in product(chosen[:8], repeat=2) for gap in ("", " ")]
    covers = f"{len(every):,} special and added tokens beside spaces and each other"
    yield Texts("added-tokens", texts, covers, resemble_tokens=True)
