"""subword-nmt. It gives symbols and has no ids, so the spec's table goes beside the codes."""

from tokspec_adapters.adapter import Adapter, Job, Loading, python_worker
from tokspec_adapters.preparing import engine_file
from tokspec_adapters.writers.subword_nmt_file import check_method


def prepare(job: Job) -> Loading:
    spec = job.source.spec
    check_method(spec)
    path, given = engine_file(job, "subword-nmt")
    options = {"ids": job.source.tokenizer.vocabulary.matchable, "unknown": spec["model"]["unknown"]}
    return Loading(given, {"subword-nmt": path}, options)


_WORKER = python_worker("tokspec_adapters.workers.subword_nmt_worker")
ADAPTERS = [Adapter("subword-nmt", _WORKER, prepare, package="subword-nmt")]
