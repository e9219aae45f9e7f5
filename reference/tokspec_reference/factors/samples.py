"""Factored text that exercises a vocabulary, since texts made for a split pattern would all be unknown."""

from collections.abc import Iterator

from tokspec_reference.factors.table import FactorTable

MAX_LEMMAS = 2000


def sample_texts(table: FactorTable) -> list[str]:
    step = -(-len(table.lemmas) // MAX_LEMMAS)
    numbers = [*range(0, len(table.lemmas), step), len(table.lemmas) - 1]
    tokens = [_token(table, lemma, turn) for turn, lemma in enumerate(numbers)]
    texts = [*tokens, " ".join(tokens[:40]), f" {tokens[-1]}  {tokens[0]} "]
    for lemma in {carried: lemma for lemma, carried in enumerate(table.carried)}.values():
        texts += _respellings(table, lemma)
    return list(dict.fromkeys(texts))


def _token(table: FactorTable, lemma: int, turn: int) -> str:
    pairs = zip(table.groups, table.carried[lemma], strict=True)
    slots = ((turn + index) % len(group.factors) if has else None for index, (group, has) in enumerate(pairs))
    return table.spell(lemma, tuple(slots))


def _respellings(table: FactorTable, lemma: int) -> Iterator[str]:
    """Every factor, then the liberties that Marian allows, then what it reads as unknown."""
    token = _token(table, lemma, 0)
    name, *factors = token.split("|")
    for turn in range(max((len(group.factors) for group in table.groups), default=0)):
        yield _token(table, lemma, turn)
    yield "|".join([name, *reversed(factors)])
    yield "|".join([_token(table, lemma, 1), *factors])
    yield f"|{token.replace('|', '||')}|"
    yield f"{token}|no-such-factor"
    yield f"no-such-lemma-{token}"
