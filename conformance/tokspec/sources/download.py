"""Downloads a file into the cache. It gets its name there only once its hash is right."""

import logging
import re
from pathlib import Path

import pooch

from tokspec.sources.hub import GATED_ADVICE
from tokspec_adapters.storage import MAX_FILE_BYTES
from tokspec_reference.errors import VocabularyError

TIMEOUT_SECONDS = 60


class _SizeLimit:
    """Stands where pooch would show progress, which is how it tells what has arrived."""

    total = 0
    _received = 0

    def update(self, count: int) -> None:
        self._received += count
        if max(self.total, self._received) > MAX_FILE_BYTES:
            raise VocabularyError(f"it is larger than {MAX_FILE_BYTES:,} bytes")

    def reset(self) -> None:
        self._received = 0

    close = reset


def download(address: str, target: Path) -> Path:
    """The target's name is the SHA-256 that the file must have."""
    url, headers = _hub_request(address) if address.startswith("hf:") else (address, {})
    pooch.get_logger().setLevel(logging.WARNING)
    downloader = pooch.HTTPDownloader(
        headers=headers, timeout=TIMEOUT_SECONDS, progressbar=_SizeLimit(), chunk_size=1 << 16
    )
    try:
        return Path(
            pooch.retrieve(url, f"sha256:{target.name}", target.name, target.parent, downloader=downloader)
        )
    except OSError as error:
        status = getattr(getattr(error, "response", None), "status_code", None)
        if status in (401, 403) and address.startswith("hf:"):
            raise VocabularyError(f"access was refused. {GATED_ADVICE}") from None
        reason = f"HTTP {status}" if status else error.strerror or type(error).__name__
        raise VocabularyError(f"the download failed ({reason})") from None
    except ValueError:
        raise VocabularyError("what it sent has another hash, and was thrown away") from None


def _hub_request(address: str) -> tuple[str, dict[str, str]]:
    from huggingface_hub import hf_hub_url
    from huggingface_hub.utils._headers import build_hf_headers

    found = re.fullmatch(r"hf:([\w.-]+/[\w.-]+)/([^@]+)(?:@(.+))?", address)
    if not found:
        raise VocabularyError("write it as hf:ORG/NAME/FILE")
    try:
        return hf_hub_url(found[1], found[2], revision=found[3]), build_hf_headers(library_name="tokspec")
    except ValueError as error:
        raise VocabularyError(str(error)) from None
