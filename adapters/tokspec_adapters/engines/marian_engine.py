"""Marian, through pymarian. It numbers factored text; making that text is no part of it."""

from tokspec_adapters.adapter import Adapter, Job, Loading, python_worker
from tokspec_adapters.preparing import engine_file
from tokspec_reference.errors import UnsupportedError


def prepare(job: Job) -> Loading:
    factors = job.source.spec.get("factors")
    if factors is None:
        raise UnsupportedError("Marian is tested on factored vocabularies, and the spec has no factors")
    if factors.get("input") != "factored":
        raise UnsupportedError(
            "Marian does not factor text. To test its ids for factored text, add --set factors.input=factored"
        )
    path, given = engine_file(job, "fsv")
    return Loading(given, {"fsv": path})


_WORKER = python_worker("tokspec_adapters.workers.marian_worker")
ADAPTERS = [Adapter("marian", _WORKER, prepare, package="pymarian")]
