"""For Unigram: texts in which a token only just wins or only just loses, so that a wrong score shows.

The token xy meets its rival in the text xyz, as xy + z against x + yz, and likewise in wxy.
"""

from bisect import bisect_left
from collections.abc import Iterator

from tokspec.cases.material import Material


def near_ties(material: Material) -> Iterator[str]:
    vocabulary = material.tokenizer.vocabulary
    scores = {token: (vocabulary.scores or [])[number] for token, number in vocabulary.matchable.items()}
    halves = {
        token: [
            (token[:n], token[n:]) for n in range(1, len(token)) if token[:n] in scores or token[n:] in scores
        ]
        for token in scores
    }
    # For each overlap y: what the rival gains by taking it, with the rest of the rival.
    after: dict[str, list[tuple[float, str]]] = {}
    before: dict[str, list[tuple[float, str]]] = {}
    for token, cuts in halves.items():
        for head, tail in cuts:
            if tail in scores:
                after.setdefault(head, []).append((scores[token] - scores[tail], tail))
            if head in scores:
                before.setdefault(tail, []).append((scores[token] - scores[head], head))
    for rivals in (*after.values(), *before.values()):
        rivals.sort()
    for token, cuts in halves.items():
        contests: list[tuple[float, str]] = []
        for head, tail in cuts:
            if head in scores:
                contests += (
                    (lead, token + z)
                    for lead, z in _closest(after.get(tail, []), scores[token] - scores[head])
                )
            if tail in scores:
                contests += (
                    (lead, w + token)
                    for lead, w in _closest(before.get(head, []), scores[token] - scores[tail])
                )
        wins = sorted(contest for contest in contests if contest[0] > 0)[:2]
        losses = sorted((-lead, text) for lead, text in contests if lead < 0)[:2]
        yield from filter(None, (material.as_text(text) for _, text in wins + losses))


def _closest(rivals: list[tuple[float, str]], gain: float) -> list[tuple[float, str]]:
    """The token's lead over the two rivals whose gain is nearest its own."""
    index = bisect_left(rivals, (gain, ""))
    return [(gain - other, rest) for other, rest in rivals[max(0, index - 1) : index + 1]]
