"""Texts that are likely to show a difference, the cheapest batches first."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from tokspec.automata.alphabet import FAMILIAR, Alphabet
from tokspec.automata.reach import BeyondReach, Path
from tokspec.cases.suite import build_suite
from tokspec.diff.stage import Stage
from tokspec.diff.tokens import token_texts
from tokspec_adapters.source import Source
from tokspec_reference.split import PatternCut
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.unicode.charset import CharSet

_SPLICED_ENDS = 40
_SPLICED_TOKENS = 400
_SWEPT = CharSet([(0, 0x1FFFF), (0x2F800, 0x2FA1F), (0xE0000, 0xE01FF)])
"""Every character that Unicode maps, orders or joins to another."""


def candidates(first: Source, second: Source, stages: Sequence[Stage]) -> Iterator[Iterable[str]]:
    doubts = {stage.name: stage for stage in stages if not stage.is_same}
    tokenizers = first.tokenizer, second.tokenizer
    clues = [clue for stage in doubts.values() for clue in stage.clues]
    yield _shortest_first(["", *clues, *FAMILIAR])
    # Ids show a wrong cut only where a token lies across it.
    tokens = list(dict.fromkeys(text for tokenizer in tokenizers for text in token_texts(tokenizer)))
    runs = [letter * count for letter in FAMILIAR for count in (2, 3, 5, 8)]
    yield _shortest_first([*tokens, *runs, *_spliced(clues, tokens, tokenizers)])
    if "normalize" in doubts or ("split" in doubts and not doubts["split"].fewest_characters):
        yield _rewritten_differently(*tokenizers)
    for source in (first, second):
        yield _generated(source)


def _shortest_first(texts: list[str]) -> list[str]:
    return sorted(dict.fromkeys(texts), key=len)


def _spliced(clues: list[str], tokens: list[str], tokenizers: Iterable[Tokenizer]) -> Iterator[str]:
    """The starts and ends of clues, each joined to a common token of every short shape."""
    steps = (step for tokenizer in tokenizers for step in tokenizer.splitter.steps)
    try:
        alphabet = Alphabet(step.pattern.tree for step in steps if isinstance(step, PatternCut))
    except BeyondReach:
        return
    shapes: dict[Path, str] = {}
    for token in islice((token for token in tokens if clues and 1 < len(token) <= 4), 20_000):
        shapes.setdefault(alphabet.path(token), token)
    starts = dict.fromkeys(clue[: size + 1] for clue in clues for size in range(len(clue)))
    ends = dict.fromkeys(clue[size:] for clue in clues for size in range(len(clue)))
    for token in islice(shapes.values(), _SPLICED_TOKENS):
        yield from (start + token for start in islice(starts, _SPLICED_ENDS))
        yield from (token + end for end in islice(ends, _SPLICED_ENDS))


def _rewritten_differently(first: Tokenizer, second: Tokenizer) -> Iterator[str]:
    """Characters on which the steps before the model disagree, alone or beside a letter or marks."""
    characters = list(map(chr, _SWEPT))
    for context in ("{}", "a{}a", "a\u0301{}\u0323"):
        for start in range(0, len(characters), 128):
            texts = list(map(context.format, characters[start : start + 128]))
            if first.split(" ".join(texts)) != second.split(" ".join(texts)):
                yield from texts


def _generated(source: Source) -> Iterable[str]:
    groups = (group for group in build_suite(source).groups if group.op in ("encode", "split"))
    return _shortest_first([text for group in groups for text in group.inputs])
