import operator
import random
import re

import pytest

from tokspec_reference.unicode.charset import EVERYTHING, CharSet, partition

# Every place where an end of a range needs care.
POINTS = [*range(0x80), *range(0xD7FC, 0xD804), *range(0xDFFC, 0xE004), 0xFFFF, 0x10000, 0x10FFFE, 0x10FFFF]
SCALARS = {point for point in POINTS if not 0xD800 <= point <= 0xDFFF}


def random_sets(count, seed):
    """Pairs of a CharSet and its members among POINTS."""
    generator = random.Random(seed)
    for _ in range(count):
        starts = generator.choices(range(len(POINTS)), k=generator.randrange(8))
        ranges = [(POINTS[start], POINTS[start:][: generator.randrange(1, 20)][-1]) for start in starts]
        yield CharSet(ranges), {point for point in SCALARS if any(a <= point <= b for a, b in ranges)}


def sample(chars):
    return {point for point in POINTS if point in chars}


@pytest.mark.parametrize("operation", [operator.or_, operator.and_, operator.sub, operator.xor])
def test_operators_agree_with_python_sets(operation):
    for (left, left_members), (right, right_members) in zip(
        random_sets(300, 1), random_sets(300, 2), strict=True
    ):
        assert sample(operation(left, right)) == operation(left_members, right_members)


def test_complement_stays_within_scalar_values():
    for chars, members in random_sets(300, 3):
        assert sample(~chars) == SCALARS - members
        assert len(chars) + len(~chars) == len(EVERYTHING) == 1_112_064
        assert ~~chars == chars
        assert hash(~~chars) == hash(chars)


def test_ranges_are_sorted_merged_and_free_of_surrogates():
    assert CharSet([(5, 9), (0, 2), (3, 3), (6, 7)]).ranges == ((0, 3), (5, 9))
    assert EVERYTHING.ranges == ((0, 0xD7FF), (0xE000, 0x10FFFF))
    assert CharSet([(0xD800, 0xDFFF)]) == CharSet.of("\ud800") == CharSet()


def test_members_come_in_order():
    chars = CharSet.of("cabx")
    assert (list(chars), chars.first(), len(chars), bool(chars)) == ([97, 98, 99, 120], 97, 4, True)


def test_an_empty_set_is_false_and_has_no_first():
    assert not CharSet()
    with pytest.raises(ValueError, match="empty"):
        CharSet().first()


@pytest.mark.parametrize("span", [(2, 1), (-1, 0), (0, 0x110000)])
def test_bad_ranges_are_refused(span):
    with pytest.raises(ValueError, match="not a range"):
        CharSet([span])


def test_class_matches_exactly_the_members():
    text = "".join(map(chr, POINTS))
    for chars, members in [*random_sets(60, 4), (CharSet(), set())]:
        assert set(map(ord, re.findall(chars.as_class(), text, re.VERBOSE))) == members


def test_partition_is_the_coarsest_that_no_set_separates():
    for seed in range(60):
        sets = [chars for chars, _ in random_sets(seed % 6, seed)]
        blocks = partition(iter(sets))
        assert CharSet(span for block in blocks for span in block.ranges) == EVERYTHING
        assert sum(map(len, blocks)) == len(EVERYTHING)
        assert all(block & chars in (block, CharSet()) for block in blocks for chars in sets)
        assert len({tuple(block.first() in chars for chars in sets) for block in blocks}) == len(blocks)
        assert blocks == sorted(blocks, key=CharSet.first)
