"""Python's regex engines, which only split."""

from tokspec_adapters.adapter import Adapter, Job, Loading, python_worker
from tokspec_reference.errors import UnsupportedError
from tokspec_reference.pattern.template import build_pattern


def prepare(job: Job) -> Loading:
    spec = job.source.spec
    if job.file:
        raise UnsupportedError("a regex engine reads no tokenizer file")
    if spec["normalize"] or not spec["split"] or spec.get("factors"):
        raise UnsupportedError("a regex engine can run only a spec whose first stage is a pattern")
    if any(
        step.get("matches") != "keep" or step["unmatched"] not in ("keep", "drop") for step in spec["split"]
    ):
        raise UnsupportedError("a regex engine can run only split steps that keep their matches")
    steps = [{"pattern": build_pattern(s), "keep_unmatched": s["unmatched"] == "keep"} for s in spec["split"]]
    return Loading("the pattern as written", options={"steps": steps})


ADAPTERS = [
    Adapter(
        name,
        python_worker("tokspec_adapters.workers.splitter_worker", name),
        prepare,
        package,
        by_default=True,
    )
    for name, package in (("regex", "regex"), ("re", None), ("re-short", None))
]
