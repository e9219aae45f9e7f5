import random

import pytest
import regex

from random_patterns import RULES, SEMANTICS, chained_spans, random_pattern, spans_by_regex, step, texts_up_to
from tokspec.automata.alphabet import Alphabet
from tokspec.automata.automaton import BeyondReach, first_match_automaton
from tokspec.automata.cuts import CONTINUES, STARTS, Chain, cut_of
from tokspec.automata.differences import differing_texts
from tokspec.automata.outcomes import Outcomes
from tokspec.automata.runs import slow_runs
from tokspec_reference.errors import PatternError
from tokspec_reference.pattern.parser import parse

TEXTS = texts_up_to(4)


def runs_through(chain, path):
    runs = [(chain.start, ())]
    for block in path:
        runs = [(m.state, (*fates, m.fate)) for state, fates in runs for m in chain.moves(state, block)]
    return [fates for state, fates in runs if chain.can_end(state)]


def spans_of(fates):
    spans = []
    for index, fate in enumerate(fates):
        if fate == STARTS:
            spans.append((index, index + 1))
        elif fate == CONTINUES:
            spans[-1] = spans[-1][0], index + 1
    return spans


@pytest.mark.parametrize("seed", range(4))
def test_a_chain_has_one_run_through_a_text_and_it_cuts_as_the_reference_does(seed):
    chooser = random.Random(seed)
    for _ in range(30):
        steps = [step(random_pattern(chooser), chooser.choice(RULES)) for _ in range(chooser.randint(1, 3))]
        alphabet = Alphabet(one.pattern.tree for one in steps)
        chain = Chain(list(map(cut_of, steps)), alphabet.blocks)
        for text in [*chooser.sample(TEXTS, 60), *("".join(chooser.sample(TEXTS, 3)) for _ in range(10))]:
            runs = list(map(spans_of, runs_through(chain, alphabet.path(text))))
            assert runs == [chained_spans(steps, text)], ([(s.pattern.source, s.rules) for s in steps], text)


def mutated(pattern, chooser):
    """Unrelated patterns differ on one character. A small edit often changes nothing, or little."""
    while True:
        at = chooser.randrange(len(pattern) + 1)
        edit = chooser.choice(["", "+", "?", "a?", "(?!b)", "|a", "|ab", "|" + random_pattern(chooser)])
        edited = pattern[:at] + edit + pattern[at + (edit == "") :]
        try:
            regex.compile(parse(edited, SEMANTICS).source)
            return edited
        except (PatternError, regex.error):
            continue


@pytest.mark.parametrize("seed", range(4))
def test_verdicts_agree_with_brute_force_on_regex(seed):
    def pieces(pattern, text):
        return [(start, end) for start, end in spans_by_regex(pattern, text) if start < end]

    chooser, verdicts = random.Random(seed), set()
    for _ in range(40):
        first = random_pattern(chooser)
        second = mutated(first, chooser)
        try:
            witness = next(differing_texts([cut_of(step(first))], [cut_of(step(second))]), None)
        except BeyondReach:
            assert "(?<" in second
            continue
        tried = next((text for text in TEXTS if pieces(first, text) != pieces(second, text)), None)
        verdicts.add(witness is None)
        if witness is None:
            assert tried is None, (first, second)
        else:
            assert pieces(first, witness) != pieces(second, witness), (first, second)
            assert tried is None or len(witness) <= len(tried), (first, second)
    assert verdicts == {True, False}


def test_a_first_match_is_decided_where_the_automaton_says():
    chooser, decided = random.Random(0), 0
    for _ in range(60):
        pattern = random_pattern(chooser)
        tree, match = parse(pattern, SEMANTICS).tree, regex.compile(pattern).match
        alphabet = Alphabet([tree])
        automaton = first_match_automaton(tree, alphabet.blocks)
        for state, path in enumerate(automaton.paths()):
            reached = 0
            for block in path:
                reached = automaton.transitions[reached][block]
            assert reached == state
            for block in (b for b, to in enumerate(automaton.transitions[state]) if to is None):
                found = (match(alphabet.spell((*path, block)) + rest) for rest in texts_up_to(2))
                assert len({one and one.end() for one in found}) == 1, (pattern, path, block)
                decided += 1
    assert decided > 200


def test_what_fits_in_a_piece_agrees_with_brute_force():
    chooser = random.Random(0)
    for _ in range(25):
        one = step(random_pattern(chooser), chooser.choice(RULES))
        outcomes = Outcomes([cut_of(one)])
        seen = {p[i : i + 2] for text in TEXTS for p in one.pieces(text) for i in range(len(p))}
        assert all(map(outcomes.fits_in_a_piece, seen)), one.pattern.source
        for outcome in list(outcomes)[:40]:
            at, spans = len(outcome.before), one.spans(outcomes.text(outcome))
            assert any(start <= at < end for start, end in spans) == (outcome.move.fate < 0)
    words = Outcomes([cut_of(step(r" ?\w+|\s"))])
    assert [words.fits_in_a_piece(text) for text in (" ab", "b", "a b", "  ", "!")] == [1, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [
        (r"(?<=\ba)b", "a lookbehind holds"),
        (r"(?<=a[ab]{18})c|[ab]+", "more than"),
        ("a?" * 2000, "too many optional parts"),
        ("a{1,100000}", "counts written out"),
    ],
)
def test_beyond_reach_says_why(pattern, reason):
    tree = parse(pattern, SEMANTICS).tree
    with pytest.raises(BeyondReach, match=reason):
        first_match_automaton(tree, Alphabet([tree]).blocks)


@pytest.mark.parametrize(
    ("pattern", "slow"),
    [
        (r"\s+$", " \n"),
        (r"(?=(\d{3})+(?!\d))", "0"),
        (r"\s*\n|\s+(?!\S)|\s+", ""),
        (r"a+b|a{3}", "a"),
        (r"(?<!\s)\s+$", ""),
        ("^a*b", ""),
    ],
)
def test_slow_runs(pattern, slow):
    assert "".join(text[0] for _, text in slow_runs(parse(pattern, SEMANTICS).tree)) == slow
