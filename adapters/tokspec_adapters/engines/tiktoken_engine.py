"""tiktoken. A ranks file holds no pattern and no special tokens, so those go beside it."""

from tokspec_adapters.adapter import Adapter, Job, Loading, python_worker
from tokspec_adapters.preparing import engine_file
from tokspec_adapters.writers.tiktoken_file import settings


def prepare(job: Job) -> Loading:
    options = settings(job.source.spec)
    path, given = engine_file(job, "tiktoken")
    return Loading(given, {"tiktoken": path}, options)


_WORKER = python_worker("tokspec_adapters.workers.tiktoken_worker")
ADAPTERS = [Adapter("tiktoken", _WORKER, prepare, package="tiktoken", by_default=True)]
