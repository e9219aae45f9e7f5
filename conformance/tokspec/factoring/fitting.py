"""Fits a spec with factors: the ordinary learner sees the text as the model will, without case or spaces."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from tokspec.factoring.collecting import collect_lemmas
from tokspec.fitting.fit import Fitted, fit
from tokspec.sources.specs import source_of
from tokspec_adapters.source import Source
from tokspec_reference.caching import flatten
from tokspec_reference.documents import copied
from tokspec_reference.errors import TokspecError, UnsupportedError
from tokspec_reference.factors.scheme import Scheme
from tokspec_reference.factors.tokenizer import FactoredTokenizer
from tokspec_reference.factors.words import WordReader
from tokspec_reference.spec import Fields, spec_from_fields
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.vocabulary import tokspec_json

_DONE_HERE = ("normalize", "split", "factors")

# For each set of annotated groups, the runs of the words that have just those.
Runs = Mapping[frozenset[str], Counter[str]]


def fit_factored(
    source: Source, texts: Iterable[str], name: str, size: int | None = None, merges: int | None = None
) -> Fitted:
    spec = source.spec
    scheme = Scheme(spec)
    scheme.check_names()
    if scheme.takes_factored_text:
        if size or merges:
            raise TokspecError(
                "factored text is already cut into lemmas, so --size and --merges do not apply"
            )
        return collect_lemmas(scheme, texts, name)
    if any(step.get("character_map", "none") != "none" for _, step in spec.steps()):
        raise UnsupportedError("a vocabulary with factors cannot be fitted through a character map")
    runs = _count_runs(scheme, texts)
    model_alone = source_of(spec.changed(dict.fromkeys(_DONE_HERE)))
    fields, files = fit(model_alone, sum(runs.values(), Counter[str]()).elements(), name, size, merges)
    fields |= {key: copied(spec.written[key]) for key in _DONE_HERE if key in spec.written}
    if scheme.annotations:
        _exempt_unannotated(fields, files[fields["vocabulary"]["file"]], runs)
    return Fitted(fields, files)


def _count_runs(scheme: Scheme, texts: Iterable[str]) -> Runs:
    reader, words = WordReader(scheme, Tokenizer(scheme.spec).split), Counter[str]()
    for text in texts:
        words.update(reader.words(text))
    runs = defaultdict[frozenset[str], Counter[str]](Counter)
    for word, count in words.items():
        text, factors = reader.annotations(word)
        counts = runs[frozenset(map(reader.group_of.__getitem__, factors))]
        for run, _ in flatten(map(reader.runs, reader.split(text))):
            counts[run] += count
    return runs


def _exempt_unannotated(fields: Fields, content: bytes, runs: Runs) -> None:
    """Takes each group away from the lemmas of words that lack it, such as punctuation."""
    tokenizer = FactoredTokenizer(spec_from_fields(fields), tokspec_json.read(content))
    lemmas = tokenizer.lemmas
    for group in (group for group in fields["factors"]["groups"] if group["means"] == "annotation"):
        seen: dict[bool, set[int]] = {True: set(), False: set()}
        for groups, counts in runs.items():
            seen[group["name"] in groups].update(*map(tokenizer.encode_piece, counts))
        annotated, plain = (
            {tokenizer.table.lemmas[lemmas.of_token[token]] for token in seen[has] - lemmas.bare}
            for has in (True, False)
        )
        if both := sorted(annotated & plain):
            raise TokspecError(
                f"the lemma {both[0]} is in words with a factor of the group {group['name']} and in words "
                "without. Annotate them all, or give the group a default."
            )
        group.pop("without", None)
        group |= {"without": sorted(plain)} if plain else {}
