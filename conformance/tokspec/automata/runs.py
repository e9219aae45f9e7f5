"""Finds runs of one character on which a pattern takes quadratic time."""

from collections.abc import Iterable, Iterator

from tokspec.automata.alphabet import Alphabet
from tokspec.automata.automaton import BeyondReach, first_match_automaton
from tokspec_reference.pattern.matcher import matcher
from tokspec_reference.pattern.tree import ANY, Node, Sequence
from tokspec_reference.unicode.charset import EVERYTHING, CharSet

_RUN = 60


def slow_runs(tree: Node) -> Iterator[tuple[CharSet, str]]:
    """Each block whose runs are read again from every place in them, with a text that shows it."""
    alphabet = Alphabet([tree])
    # With a character before it, the pattern is tried inside the run.
    transitions = first_match_automaton(Sequence((ANY, tree)), alphabet.blocks).transitions
    for block, letter in enumerate(alphabet.letters):
        state, seen = 0, set()
        while state not in seen and (following := transitions[state][block]) is not None:
            seen.add(state)
            state = following
        if state not in seen:
            continue
        # A search that starts in the run reads all the rest of it, so what counts is how many searches do.
        length = _RUN + 8 * len(seen)
        for text in (letter * length + ending for ending in ["", *alphabet.letters]):
            spans = matcher(tree).spans(text)
            if len(text) - sum(max(0, end - start - 1) for start, end in spans) >= 8:
                yield alphabet.blocks[block], text
                break


def slow_characters(trees: Iterable[Node]) -> CharSet:
    """The characters of which a very long run may take one of the patterns too long."""
    try:
        return CharSet(span for tree in trees for block, _ in slow_runs(tree) for span in block.ranges)
    except BeyondReach:
        return EVERYTHING
