"""HuggingFace tokenizers, both lines, and the other engines that read only a tokenizer.json."""

from tokspec_adapters.adapter import Adapter, Job, Loading, node_worker, python_worker
from tokspec_adapters.preparing import engine_file


def prepare(job: Job) -> Loading:
    path, given = engine_file(job, "tokenizer-json")
    return Loading(given, {"tokenizer-json": path})


_WORKER = python_worker("tokspec_adapters.workers.tokenizers_worker")
_JS = "@huggingface/tokenizers"
ADAPTERS = [
    Adapter("tokenizers", _WORKER, prepare, package="tokenizers", by_default=True),
    Adapter("tokie", python_worker("tokspec_adapters.workers.tokie_worker"), prepare, package="tokie"),
    Adapter(_JS, node_worker("tokenizers_js_worker.cjs"), prepare, package=_JS, registry="npm"),
]
