"""A .fsv file from text that is already factored: each lemma has the groups that it is seen with."""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256

from tokspec.fitting.fit import Fitted
from tokspec_adapters.importers.fsv import table_fields
from tokspec_adapters.writers.fsv_file import checked_file
from tokspec_reference.errors import TokspecError, suggestion
from tokspec_reference.factors.scheme import Scheme
from tokspec_reference.factors.table import END, UNKNOWN, FactorTable, tokens_of


def collect_lemmas(scheme: Scheme, texts: Iterable[str], name: str) -> Fitted:
    tokens = Counter[str]()
    for text in texts:
        tokens.update(tokens_of(text))
    if not tokens:
        raise TokspecError("the corpus is empty: it has no token to learn from")
    groups, counts = scheme.groups, Counter[str]()
    group_of = {factor: group for group in groups for factor in group.factors}
    none = (False,) * len(groups)
    first_seen = {END: (none, END), UNKNOWN: (none, UNKNOWN)}
    for token, count in tokens.items():
        lemma, *factors = list(filter(None, token.split("|"))) or [token]
        for stranger in (factor for factor in factors if factor not in group_of):
            raise TokspecError(
                f"{token} has a factor that no group declares. {suggestion(stranger, group_of)}"
            )
        carried = tuple(group in map(group_of.get, factors) for group in groups)
        if (earlier := first_seen.setdefault(lemma, (carried, token)))[0] != carried:
            raise TokspecError(
                f"{earlier[1]} and {token} give one lemma different groups, which Marian forbids"
            )
        counts[lemma] += count
    least = (scheme.spec.get("fit") or {}).get("min_frequency", 1)
    lemmas = list(dict.fromkeys([END, UNKNOWN, *(lemma for lemma, n in counts.most_common() if n >= least)]))
    table = FactorTable(groups, lemmas, [first_seen[lemma][0] for lemma in lemmas])
    content, file = checked_file(table), f"{name}.fsv"
    entry = {"format": "fsv", "sha256": sha256(content).hexdigest(), "file": file}
    return Fitted(table_fields(table, name, entry), {file: content})
