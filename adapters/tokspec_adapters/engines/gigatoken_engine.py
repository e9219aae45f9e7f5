"""gigatoken. For ranks it takes no pattern: it knows OpenAI's encodings by the name of the file."""

import shutil

from tokspec_adapters.adapter import Adapter, Job, Loading, python_worker
from tokspec_adapters.preparing import choose_format, engine_file, openai_encoding


def prepare(job: Job) -> Loading:
    encoding = openai_encoding(job.source.spec)
    format_name = choose_format(job, "tokenizer-json", "sentencepiece", *["tiktoken"] * bool(encoding))
    path, given = engine_file(job, format_name)
    if format_name == "tiktoken":
        path = shutil.copyfile(path, job.scratch / f"{encoding}.tiktoken")
        given += f", with its own pattern for {encoding}"
    return Loading(given, {format_name: path})


_WORKER = python_worker("tokspec_adapters.workers.gigatoken_worker")
ADAPTERS = [Adapter("gigatoken", _WORKER, prepare, package="gigatoken")]
