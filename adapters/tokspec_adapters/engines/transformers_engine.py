"""transformers' AutoTokenizer. It reads a model's folder, whose settings can override the tokenizer file."""

import re
import shutil
from pathlib import Path

from tokspec_adapters.adapter import Adapter, Job, Loading, python_worker
from tokspec_adapters.engines.tokenizers_engine import piece_options
from tokspec_adapters.importers.folder import COMPANIONS, NAME_PATTERNS
from tokspec_adapters.preparing import engine_file
from tokspec_adapters.storage import file_sha256

_SETTINGS = ("tokenizer_config.json", "config.json")


def prepare(job: Job) -> Loading:
    folder, given = _choose_folder(job)
    return Loading(given, {"folder": folder}, piece_options(job.source.spec))


def _choose_folder(job: Job) -> tuple[Path, str]:
    if job.file is None:
        if found := _beside_the_vocabulary(job) or _on_the_hub(job):
            return found
    elif _has_settings(job.file):
        return job.file.resolve(), f"your folder {job.file}"
    path, given = engine_file(job, "tokenizer-json")
    (folder := job.scratch / "model").mkdir()
    shutil.copyfile(path, folder / "tokenizer.json")
    (folder / _SETTINGS[0]).write_text('{"tokenizer_class": "PreTrainedTokenizerFast"}')
    return folder, f"{given}, without a model's settings"


def _has_settings(folder: Path) -> bool:
    return any((folder / name).is_file() for name in _SETTINGS)


def _beside_the_vocabulary(job: Job) -> tuple[Path, str] | None:
    """The folder that the spec was imported from."""
    spec = job.source.spec
    entry = spec.get("vocabulary") or {}
    if not spec.get("authority") or "file" not in entry or entry["format"] == "tokspec-json":
        return None
    folder = job.source.locate(spec, ("vocabulary",)).parent
    return (folder, f"the model's folder {folder.name}") if _has_settings(folder) else None


def _on_the_hub(job: Job) -> tuple[Path, str] | None:
    """The publisher's folder, if it can be had and still holds the spec's vocabulary."""
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    entry = job.source.spec.get("vocabulary") or {}
    for address in entry.get("from", ()):
        if not (found := re.fullmatch(r"hf:(\w[\w.-]*/\w[\w.-]*)/([^/@]+)(?:@(.+))?", address)):
            continue
        disable_progress_bars()
        try:
            folder = Path(
                snapshot_download(
                    found[1],
                    revision=found[3],
                    allow_patterns=[*NAME_PATTERNS, *COMPANIONS],
                    ignore_patterns=["*/*", "*.gguf"],
                    local_files_only=job.offline,
                )
            )
        except Exception:  # Gated or out of reach. The report says what the engine was given instead.
            continue
        file = folder / found[2]
        if _has_settings(folder) and file.is_file() and file_sha256(file) == entry["sha256"]:
            return folder, f"the publisher's folder {found[1]}"
    return None


_WORKER = python_worker("tokspec_adapters.workers.transformers_worker")
ADAPTERS = [
    Adapter("transformers", _WORKER, prepare, "transformers", also_needs=("sentencepiece", "protobuf"))
]
