"""Texts that take every transition of the split patterns, spelled so that a wrong cut changes the ids.

Ids show a wrong cut only where the vocabulary has a token across it. So each transition is spelled with
tokens that span it, and those spellings are kept for which moving the cut is seen to matter.
"""

import re
import string
from collections.abc import Iterator
from itertools import accumulate, product

from tokspec.automata.automaton import BeyondReach, first_match_automaton
from tokspec.cases.material import Material, spread
from tokspec.cases.model import Texts

MAX_TRANSITION_TEXTS = 16_000
MAX_CONTEXT_TEXTS = 9_000
MIXED_TEXTS = 6_000
LONG_MIXED_TEXTS = 150
_TRIES, _KEPT = 40, 2
_NEIGHBOURS = ["a", "A", "1", "!", "'", " ", "  ", "\n", "\r", "\t", "\r\n", " a", "'s", "/", "中", "\xa0"]


def generate(material: Material) -> Iterator[Texts]:
    paths, covers = _paths(material)
    crossing = _crossing_tokens(material)
    steps = spread(list(product(paths, range(len(material.blocks)))), MAX_TRANSITION_TEXTS // 4)
    if len(steps) < len(paths) * len(material.blocks):
        covers = f"a sample of {len(steps):,} transitions of the patterns, which have too many; not proved"
    spelled = [text for path, block in steps for text in _spellings(material, crossing, path, block)]
    endings = [characters[0] for characters in material.representatives]
    with_endings = [text + ending for ending in endings for text in spelled]
    texts = [*spelled, *spread(with_endings, max(0, MAX_TRANSITION_TEXTS - len(spelled)))]
    yield Texts("transitions", texts, covers, shows_cuts=True)
    if material.token_texts:
        yield Texts(
            "shapes", _shapes_in_context(material), "each shape of token beside each kind of character"
        )
        yield Texts(
            "marks", _marks_in_context(material), "tokens that start or end with each ASCII mark, likewise"
        )
    yield Texts("mixtures", _mixtures(material, spelled), "seeded mixtures of those")


def _paths(material: Material) -> tuple[list[tuple[int, ...]], str]:
    """Block sequences that reach each state, and once more round each loop."""
    blocks = range(len(material.blocks))
    paths: dict[tuple[int, ...], None] = dict.fromkeys([(), *((block,) for block in blocks)])
    transitions, beyond = 0, []
    for tree in material.trees:
        try:
            automaton = first_match_automaton(tree, material.blocks)
        except BeyondReach as reason:
            beyond.append(str(reason))
            paths |= dict.fromkeys(spread(list(product(blocks, repeat=2)), 400))
            continue
        transitions += len(automaton.transitions) * len(blocks)
        for path in automaton.paths():
            paths |= dict.fromkeys([tuple(path), (*path, *path[-1:])])
    if beyond:
        return list(
            paths
        ), f"the patterns, sampled over {len(blocks)} character blocks; not proved ({beyond[0]})"
    what = (
        f"all {transitions:,} transitions of the patterns' automata" if transitions else "pairs of characters"
    )
    return list(paths), f"{what}, over {len(blocks)} character blocks"


def _crossing_tokens(material: Material) -> dict[str, list[tuple[str, int]]]:
    """For two blocks in a row: tokens that span them, each with the position between the two."""
    crossing: dict[str, list[tuple[str, int]]] = {}
    for shape in sorted(material.tokens_by_shape, key=len):
        for cut in range(1, min(len(shape), 6)):
            found = crossing.setdefault(shape[cut - 1 : cut + 1], [])
            if len(found) < 4 * _TRIES:
                found += ((token, cut) for token in material.tokens_by_shape[shape][:6])
    return crossing


def _spellings(
    material: Material, crossing: dict[str, list[tuple[str, int]]], path: tuple[int, ...], block: int
) -> list[str]:
    def spell(blocks: tuple[int, ...], variant: int) -> str:
        choices = (material.representatives[index] for index in blocks)
        return "".join(characters[variant % len(characters)] for characters in choices)

    texts = [spell((*path, block), 0)]
    shape = "".join(map(chr, path))
    candidates = crossing.get(shape[-1:] + chr(block), [])
    # The token's own start has to continue the path, or the text would reach another state.
    fitting = [
        (token, cut)
        for token, cut in candidates
        if shape.endswith(token[:cut].translate(material.block_letters))
    ]
    for token, cut in fitting[:_TRIES]:
        text = spell(path[: len(path) - cut], 0) + token
        if _cut_shows(material, text, len(path)):
            texts.append(text)
            if len(texts) > _KEPT:
                break
    return texts if texts[1:] else [*texts, spell((*path, block), 1)]


def _cut_shows(material: Material, text: str, position: int) -> bool:
    """Whether adding a cut at the position, or removing the one there, changes the ids."""
    pieces = material.tokenizer.splitter.pieces(text)
    joined = "".join(pieces)
    if joined != text:
        return True
    cuts = sorted(set(accumulate(map(len, pieces), initial=0)) ^ {position})
    return bool(
        material.outcome(pieces) != material.outcome(map(text.__getitem__, map(slice, cuts, cuts[1:])))
    )


def _shapes_in_context(material: Material) -> list[str]:
    """Tokens of mixed characters are where an engine's extra cuts show, and what is beside them matters."""
    by_outline: dict[str, str] = {}
    for shape, tokens in material.tokens_by_shape.items():
        # Runs of letters, and long runs of anything, count as one shape.
        outline = "".join("a" if c.isalpha() else letter for c, letter in zip(tokens[0], shape, strict=True))
        by_outline.setdefault(re.sub(r"(?s)(a)a+|(.)\2\2+", r"\1\2\2", outline), tokens[0])
    tokens = spread(list(by_outline.values()), MAX_CONTEXT_TEXTS // 20)
    sides = [
        (left + token, token + right)
        for token in tokens
        for left, right in zip(_NEIGHBOURS, _NEIGHBOURS, strict=True)
    ]
    return [*tokens, *spread([text for pair in sides for text in pair], MAX_CONTEXT_TEXTS - len(tokens))]


def _marks_in_context(material: Material) -> list[str]:
    """A port may single out one mark, such as / or +, that the pattern does not tell from the others."""
    starting: dict[tuple[str, str], str] = {}
    ending: dict[tuple[str, str], str] = {}
    for token in (token for token in material.token_texts.values() if 2 <= len(token) <= 3):
        if token[0] in string.punctuation:
            starting.setdefault(
                (token[0], material.block_letters[ord(token[1])] if not token[1].isalpha() else "a"), token
            )
        if token[-1] in string.punctuation:
            ending.setdefault((token[-1], material.block_letters[ord(token[-2])]), token)
    sides = _NEIGHBOURS[:8]
    return [side + token for token in starting.values() for side in sides] + [
        t + s for t in ending.values() for s in sides
    ]


def _mixtures(material: Material, spelled: list[str]) -> list[str]:
    """A port may carry state from one piece to the next, which no single transition shows."""
    chooser = material.chooser("mixtures")
    characters = [character for block in material.representatives for character in block]
    shapes = list(material.tokens_by_shape.values()) or [_NEIGHBOURS]

    def fragment() -> str:
        pool = chooser.choice([spelled, characters, _NEIGHBOURS, chooser.choice(shapes), material.words])
        return chooser.choice(pool)

    short = ["".join(fragment() for _ in range(chooser.randint(2, 7))) for _ in range(MIXED_TEXTS)]
    # A fast path may take only ASCII, and read it in blocks, whose edges short texts never reach.
    pools = short, [text for text in short if text.isascii()] or short
    return short + ["".join(chooser.choices(pools[n % 3 > 0], k=20)) for n in range(LONG_MIXED_TEXTS)]
