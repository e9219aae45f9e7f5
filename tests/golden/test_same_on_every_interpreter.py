"""Seeded texts give the digest that the authority gave, whichever Python runs the reference."""

import json
import random
from hashlib import sha256

import pytest

from support import source
from tokspec_adapters.engine import parse_engine
from tokspec_adapters.session import Session

DIGESTS = {
    ("gpt2", "split"): "24b891678990b236",
    ("gpt2", "encode"): "7bddc02790ca1678",
    ("o200k_base", "split"): "f06e527e77ee22b3",
    ("qwen3", "encode"): "6514fd814f4664bb",
    ("bert-base-uncased", "split"): "753c0682764d223a",
    ("bert-base-uncased", "encode"): "ed801e2479a7f40b",
    ("t5", "encode"): "892bfe3ea369b11e",
}
# Where Unicode 15.0 to 17.0 added letters, digits, marks and case pairs, so that interpreters differ.
RECENT = [
    *range(0x0870, 0x08A0),
    *range(0x1C80, 0x1C90),
    *range(0xA7C0, 0xA7E0),
    *range(0x105C0, 0x105F4),
    *range(0x10D40, 0x10D90),
    *range(0x11380, 0x113E3),
    *range(0x11F00, 0x11F5B),
    *range(0x1CCD6, 0x1CCFA),
    *range(0x1E030, 0x1E090),
    *range(0x2EBF0, 0x2EC00),
]
COMMON = [*"aA1 .\n\x1c\x85\u0301\u0323Σİſ", "'s", "'LL", "  "]


def seeded_texts():
    roll = random.Random(0).random  # The one method that Python promises not to change.

    def fragment():
        choices = [COMMON, RECENT, COMMON, range(0x3400), range(0x10000, 0x20000)][int(roll() * 5)]
        chosen = choices[int(roll() * len(choices))]
        return chosen if choices is COMMON else chr(chosen)

    return ["".join(fragment() for _ in range(6)) for _ in range(2000)]


def digest(answers):
    return sha256(json.dumps(answers).encode()).hexdigest()[:16]


@pytest.mark.parametrize(("name", "op"), DIGESTS)
@pytest.mark.portable
def test_the_reference_gives_the_digest(name, op):
    run = getattr(source(name).tokenizer, op)
    assert digest(list(map(run, seeded_texts()))) == DIGESTS[name, op]


@pytest.mark.tokenizers_0
@pytest.mark.parametrize("name", dict.fromkeys(name for name, _ in DIGESTS))
def test_the_digest_is_the_authoritys(name):
    engine = source(name).spec["authority"]["engine"]
    pytest.importorskip(engine)
    with Session(parse_engine(engine), source(name), timeout=60) as session:
        given = {
            key: digest(session.ask(key[1], "plain", seeded_texts())) for key in DIGESTS if key[0] == name
        }
    assert given.items() <= DIGESTS.items(), given
