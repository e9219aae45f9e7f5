"""Texts in which the model has to choose: between merges, between segmentations, or about the unknown."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from tokspec.cases.generators.rivals import near_ties
from tokspec.cases.material import Material, packed, spread, within
from tokspec.cases.model import Texts
from tokspec_reference.models.merging import merge

CONFLICT_BYTES = 1_300_000
JOINED_BYTES = 220_000
REPEAT_BYTES = 60_000
_PACK = 24
_STRANGERS = ["\U000f0001", "\U000f0001\U000f0002", "ᚠ", "ᚠᚢ", "\U0001faf7", "ᚠ\U000f0001 ᚢ"]


def generate(material: Material) -> Iterator[Texts]:
    tokens = list(material.token_texts.values())
    if not tokens:
        return
    # Large vocabularies spend more of the suite's size on their entries.
    room = max(0.2, min(1.0, 2.2 - len("".join(tokens).encode()) / 1_100_000))
    if material.model["kind"] == "bpe":
        conflicts = list(dict.fromkeys(_conflicts(material)))
        kept = within(conflicts, int(CONFLICT_BYTES * room))
        texts = packed(kept, "\n", _PACK)
        yield Texts(
            "conflicts", texts, f"{len(kept):,} places where two merges of close rank want one symbol"
        )
    if material.model["kind"] == "unigram":
        kept = within(list(dict.fromkeys(near_ties(material))), int(CONFLICT_BYTES * room))
        # A rare character keeps a text that starts inside a word from taking a space.
        texts = packed([text if text[0] == " " else "\u07f7" + text for text in kept], "", _PACK)
        yield Texts("conflicts", texts, f"{len(kept):,} places where two segmentations nearly tie")
    chooser = material.chooser("joined")
    tails = [token for token in tokens if token[0] != " "] or tokens
    early = tails[: max(300, len(tails) // 30)]
    firsts = spread(tokens * 4, JOINED_BYTES // 12)
    joined = within(
        [first + chooser.choice(chooser.choice([early, tails])) for first in firsts], JOINED_BYTES
    )
    yield Texts("joined", packed(joined, " ", _PACK), f"{len(joined):,} tokens run together with another")
    units = [token for token in tokens if len(token) == 1][:200] + [t for t in tokens if len(t) == 2][:200]
    ties = [f" {unit * count} " + unit * count for unit in units for count in (3, 4, 5, 7, 11)]
    ties += packed(within(list(_repeats(tokens)), REPEAT_BYTES), " ", 4)
    word = material.words[0]
    unknown = [
        t for s in _STRANGERS for t in (s, word + s, s + word, f"{word}{s}{word}", f"{s} {s}", f"{s}.{s}")
    ]
    yield Texts("ties", ties + unknown, "runs in which equal merges or scores tie, and unknown characters")


def _repeats(tokens: list[str]) -> Iterator[str]:
    """Where a token repeats a unit, a longer run of that unit is the same tokens in several orders."""
    most: dict[str, int] = {}
    for token in tokens:
        if (period := (token + token).find(token, 1)) < len(token):
            most[token[:period]] = max(most.get(token[:period], 0), len(token) // period)
    for unit, count in most.items():
        yield from (unit * length for length in range(3, min(2 * count + 4, 40)))


def _conflicts(material: Material) -> Iterator[str]:
    """For a merge (a, b), the texts a b c and z a b with the rival merges closest above and below it."""
    merges = _merges(material)
    starting: dict[str, list[int]] = {}
    ending: dict[str, list[int]] = {}
    prefix = material.model["continuation_prefix"]
    for rank, (left, right) in enumerate(merges):
        starting.setdefault(left, []).append(rank)
        ending.setdefault(right, []).append(rank)
    for rank, (left, right) in enumerate(merges):
        rivals = [(other, left, right, merges[other][1]) for other in _nearest(starting.get(right, []), rank)]
        rivals += [(other, merges[other][0], left, right) for other in _nearest(ending.get(left, []), rank)]
        above = min((rival for rival in rivals if rival[0] > rank), default=None)
        below = max((rival for rival in rivals if rival[0] < rank), default=None)
        for _, first, second, third in filter(None, (above, below)):
            if text := material.as_text(first + second.removeprefix(prefix) + third.removeprefix(prefix)):
                yield text


def _nearest(ranks: list[int], rank: int) -> list[int]:
    index = bisect_left(ranks, rank)
    return ranks[max(0, index - 1) : index + 2]


def _merges(material: Material) -> Sequence[Sequence[str]]:
    vocabulary = material.tokenizer.vocabulary
    if material.model["merge_order"] == "list":
        return vocabulary.merges or []
    # Where ids are the ranks, a wrong order is a wrong id, which the entries show. A sample tests the loop.
    count = 6_000 if material.model["merge_order"] == "rank" else 60_000
    ranks, merges = dict(vocabulary.matchable), []
    for token in sorted(ranks, key=ranks.__getitem__)[:count]:
        rank = ranks.pop(token)
        halves = merge(list(token), ranks, "", 0, True)
        ranks[token] = rank
        merges += [halves] * (len(halves) == 2)
    return merges
