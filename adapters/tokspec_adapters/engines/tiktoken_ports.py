"""js-tiktoken and gpt-tokenizer. Their users load an encoding by name, so that is what is tested."""

from tokspec_adapters.adapter import Adapter, Job, Loading, node_worker
from tokspec_adapters.engines import tiktoken_engine
from tokspec_adapters.preparing import OPENAI_ENCODINGS, openai_encoding
from tokspec_adapters.writers.tiktoken_file import settings
from tokspec_reference.errors import UnsupportedError


def prepare_shipped(job: Job) -> Loading:
    spec = job.source.spec
    if job.file or not (encoding := openai_encoding(spec)):
        raise UnsupportedError(f"it runs only the encodings that it ships: {', '.join(OPENAI_ENCODINGS)}")
    return Loading(f"its own {encoding}", options=settings(spec) | {"encoding": encoding})


def prepare_any(job: Job) -> Loading:
    is_shipped = not job.file and openai_encoding(job.source.spec)
    return prepare_shipped(job) if is_shipped else tiktoken_engine.prepare(job)


ADAPTERS = [
    Adapter(name, node_worker(worker), prepare, package=name, registry="npm")
    for name, worker, prepare in (
        ("js-tiktoken", "js_tiktoken_worker.cjs", prepare_any),
        ("gpt-tokenizer", "gpt_tokenizer_worker.cjs", prepare_shipped),
    )
]
