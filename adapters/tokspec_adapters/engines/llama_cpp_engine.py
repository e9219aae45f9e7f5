"""llama.cpp, through llama-cpp-python."""

from tokspec_adapters.adapter import Adapter, Job, Loading, python_worker
from tokspec_adapters.preparing import engine_file


def prepare(job: Job) -> Loading:
    path, given = engine_file(job, "gguf")
    return Loading(given, {"gguf": path})


_WORKER = python_worker("tokspec_adapters.workers.llama_cpp_worker")
ADAPTERS = [Adapter("llama.cpp", _WORKER, prepare, package="llama-cpp-python")]
