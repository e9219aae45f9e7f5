"""`hf:ORG/NAME[/PATH][@REVISION]`: a model's tokenizer files from the Hugging Face Hub."""

import re
from pathlib import Path
from typing import NamedTuple

from tokspec.sources.files import is_offline
from tokspec_adapters.importers.folder import COMPANIONS, NAME_PATTERNS
from tokspec_reference.errors import VocabularyError

GATED_ADVICE = "If the model is gated, accept its terms on huggingface.co and set HF_TOKEN."


class Snapshot(NamedTuple):
    repository: str
    root: Path
    """A folder of the Hub's own cache, named after the commit."""
    path: Path
    """The file or folder that was asked for."""

    def address(self, file: Path) -> str:
        return f"hf:{self.repository}/{file.relative_to(self.root).as_posix()}@{self.root.name}"


def fetch_snapshot(name: str, offline: bool) -> Snapshot:
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    found = re.fullmatch(r"hf:(\w[\w.-]*/\w[\w.-]*)(?:/([^@]+))?(?:@(.+))?", name)
    if not found or ".." in (found[2] or "").split("/"):
        raise VocabularyError(f"{name}: write it as hf:ORG/NAME, as in hf:openai-community/gpt2")
    repository, inner, offline = found[1], (found[2] or "").strip("/"), offline or is_offline()
    folder = inner.rpartition("/")[0] if "." in inner.rpartition("/")[2] else inner
    # A GGUF holds the weights too, so it is fetched only when it is named.
    names = [n for n in (*NAME_PATTERNS, *COMPANIONS) if n != "*.gguf"] if folder == inner else COMPANIONS
    prefix = f"{folder}/" if folder else ""
    disable_progress_bars()
    try:
        root = snapshot_download(
            repository,
            revision=found[3],
            allow_patterns=[inner, *(prefix + pattern for pattern in names)] if inner else list(names),
            ignore_patterns=[f"{prefix}*/*"],
            local_files_only=offline,
        )
    except Exception as error:  # The client's errors come from several libraries, which vary by release.
        status = getattr(getattr(error, "response", None), "status_code", None)
        if status in (401, 403, 404):
            reason = f"the Hub refused it (HTTP {status}). Check the name. {GATED_ADVICE}"
        else:
            cause = "this run is offline" if offline else f"the Hub was not reached ({type(error).__name__})"
            reason = f"it is not in the Hub's cache, and {cause}."
        raise VocabularyError(f"{name}: {reason} A folder with its files works in its place.") from None
    if not (path := Path(root) / inner).exists():
        raise VocabularyError(f"{name}: no tokenizer file was found there")
    return Snapshot(repository, Path(root), path)
