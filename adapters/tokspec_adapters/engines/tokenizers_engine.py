"""HuggingFace tokenizers, both lines."""

from tokspec_adapters.adapter import Adapter, Job, Loading, python_worker
from tokspec_adapters.preparing import engine_file


def prepare(job: Job) -> Loading:
    path, given = engine_file(job, "tokenizer-json")
    over_bytes = (job.source.spec.get("model") or {}).get("units") == "bytes"
    return Loading(given, {"tokenizer-json": path}, {"pieces_are_bytes": over_bytes})


_WORKER = python_worker("tokspec_adapters.workers.tokenizers_worker")
ADAPTERS = [Adapter("tokenizers", _WORKER, prepare, package="tokenizers", by_default=True)]
