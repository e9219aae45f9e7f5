"""HuggingFace tokenizers, both lines, and the other engines that read only a tokenizer.json."""

from tokspec_adapters.adapter import Adapter, Job, Loading, node_worker, python_worker
from tokspec_adapters.preparing import engine_file
from tokspec_reference.spec import Spec


def prepare(job: Job) -> Loading:
    path, given = engine_file(job, "tokenizer-json")
    return Loading(given, {"tokenizer-json": path}, piece_options(job.source.spec))


def piece_options(spec: Spec) -> dict[str, bool]:
    """An engine's pieces are turned back from display characters, unless the spec's are in those too."""
    has_step = any("show_bytes" in step for step in (*spec["normalize"], *spec["split"]))
    return {"pieces_show_bytes": has_step and (spec.get("model") or {}).get("units") != "bytes"}


_WORKER = python_worker("tokspec_adapters.workers.tokenizers_worker")
_JS = "@huggingface/tokenizers"
ADAPTERS = [
    Adapter("tokenizers", _WORKER, prepare, package="tokenizers", by_default=True),
    Adapter("tokie", python_worker("tokspec_adapters.workers.tokie_worker"), prepare, package="tokie"),
    Adapter(_JS, node_worker("tokenizers_js_worker.cjs"), prepare, package=_JS, registry="npm"),
]
