"""fastokens, which reads what tokenizers and tiktoken read."""

from tokspec_adapters.adapter import Adapter, Job, Loading, python_worker
from tokspec_adapters.engines import tiktoken_engine, tokenizers_engine
from tokspec_adapters.preparing import choose_format


def prepare(job: Job) -> Loading:
    has_ranks = choose_format(job, "tokenizer-json", "tiktoken") == "tiktoken"
    return tiktoken_engine.prepare(job) if has_ranks else tokenizers_engine.prepare(job)


_WORKER = python_worker("tokspec_adapters.workers.fastokens_worker")
ADAPTERS = [Adapter("fastokens", _WORKER, prepare, package="fastokens")]
