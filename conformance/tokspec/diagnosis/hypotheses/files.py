"""The engine is right about its file, and the file is not the spec's method."""

from collections.abc import Iterator
from pathlib import Path

from tokspec.diagnosis.hypotheses.clues import Clues
from tokspec.diagnosis.variant import Hypothesis
from tokspec.sources.importing import import_tokenizer
from tokspec_adapters.importers.converting import Hints
from tokspec_reference.errors import TokspecError
from tokspec_reference.spec import spec_from_fields

_STAGES = ("special_tokens", "added_tokens", "normalize", "split", "model", "frame", "decode")


def propose(clues: Clues) -> Iterator[Hypothesis]:
    loading, source = clues.session.loading, clues.session.source
    is_assumed_already = clues.spec.get("vocabulary") != source.spec.get("vocabulary")
    # A file that tokspec wrote for the run is the spec, so it cannot be to blame.
    if not loading or loading.given == "the spec as written" or is_assumed_already:
        return
    for path in loading.files.values():
        try:
            fields = import_tokenizer(str(path), Hints(), offline=True).fields
            if fields["vocabulary"]["format"] == "sentencepiece":
                fields["frame"] = source.spec["frame"]  # The file has none, so the adapter passes the spec's.
            other = spec_from_fields(fields, Path.cwd())
        except TokspecError:
            continue
        if other["vocabulary"]["sha256"] != source.spec.fields.get("vocabulary", {}).get("sha256"):
            stages = [stage for stage in _STAGES if other.get(stage) != clues.spec.get(stage)]
            where = f"; they are written differently in {', '.join(stages)}" if stages else ""
            summary = f"follows {loading.given}, which is not the spec's method{where}"
            yield Hypothesis("file-differs", summary, instead=other)
