"""SentencePiece."""

from tokspec_adapters.adapter import Adapter, Job, Loading, python_worker
from tokspec_adapters.preparing import engine_file
from tokspec_reference.added_tokens import added_tokens


def prepare(job: Job) -> Loading:
    path, given = engine_file(job, "sentencepiece")
    spec = job.source.spec
    special_texts = [token.text for token in added_tokens(spec) if token.special]
    return Loading(given, {"sentencepiece": path}, {"frame": spec["frame"], "special_texts": special_texts})


_WORKER = python_worker("tokspec_adapters.workers.sentencepiece_worker")
ADAPTERS = [Adapter("sentencepiece", _WORKER, prepare, package="sentencepiece", by_default=True)]
