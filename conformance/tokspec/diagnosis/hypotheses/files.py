"""The engine is right about its file, and the file is not the spec's method."""

from collections.abc import Iterator

from tokspec.diagnosis.hypotheses.clues import Clues
from tokspec.diagnosis.variant import Hypothesis
from tokspec.sources.specs import source_of
from tokspec_reference.errors import TokspecError

_STAGES = ("special_tokens", "added_tokens", "normalize", "split", "model", "frame", "decode")


def propose(clues: Clues) -> Iterator[Hypothesis]:
    from tokspec.sources.importing import import_spec

    loading, source = clues.session.loading, clues.session.source
    if (
        not loading
        or loading.given == "the spec as written"
        or clues.current.tokenizer.vocabulary is not source.tokenizer.vocabulary
    ):
        return
    for path in loading.files.values():
        try:
            other = source_of(
                import_spec(str(path), offline=True, tell=lambda _note: None), offline=True
            ).tokenizer
        except TokspecError:
            continue
        stages = [stage for stage in _STAGES if other.spec.get(stage) != clues.spec.get(stage)]
        stages += ["vocabulary"] * (other.vocabulary.ids != source.tokenizer.vocabulary.ids)
        if stages:
            summary = f"follows {loading.given}, which differs from the spec in {', '.join(stages)}"
            yield Hypothesis("file-differs", summary, instead=other)
