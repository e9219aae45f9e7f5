"""Real text for benchmarks and one-off checks: `prose(size)`, `code(size)` and `multilingual(size)`.

Each gives a list of different documents that hold `size` bytes of UTF-8 together. Code is the standard
library's source. The rest comes from Debian packages, which `apt-get download` fetches once into the
user's cache; nothing is installed. Run this file to fetch them and see how much there is.
"""

import gzip
import random
import re
import subprocess
import sysconfig
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from tokspec_adapters.storage import cache_folder

DOCUMENT_CHARACTERS = 8000

# Each package, and its files that hold plain text.
PROSE = {"python3.11-doc": "**/_sources/**/*.txt", "fortunes": "**/fortunes/*"}
MORE_PROSE = {"linux-doc-6.1": "**/_sources/**/*.txt"}
MULTILINGUAL = {
    **{
        f"debian-reference-{name}": "**/*.txt.gz" for name in ("ja", "zh-cn", "zh-tw", "de", "fr", "es", "id")
    },
    **{f"fortunes-{name}": "**/fortunes/**/*" for name in ("ru", "zh", "pl", "cs", "bg")},
    **{f"manpages-{name}": "**/man/**/*.gz" for name in ("ja", "uk", "el", "vi", "tr")},
}


def prose(size: int) -> list[str]:
    return _take(chain.from_iterable(map(_in_turn, (PROSE, MORE_PROSE))), size)


def multilingual(size: int) -> list[str]:
    """Chinese, Japanese, Cyrillic, Greek and accented Latin text, a document of each source in turn."""
    return _take(_in_turn(MULTILINGUAL), size)


def code(size: int) -> list[str]:
    files = Path(sysconfig.get_path("stdlib")).rglob("*.py")
    return _take(_documents(file for file in files if "site-packages" not in file.parts), size)


def _in_turn(packages: dict[str, str]) -> Iterator[str]:
    sources = [_documents(_unpacked(name).glob(pattern)) for name, pattern in packages.items()]
    return filter(None, chain.from_iterable(zip_longest(*sources)))


def _documents(files: Iterable[Path]) -> Iterator[str]:
    """Each file in a seeded order, cut at line ends into parts of a similar length."""
    ordered = sorted(file for file in files if file.is_file() and not file.is_symlink())
    random.Random(0).shuffle(ordered)
    for file in ordered:
        try:
            text = (
                gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
            ).decode()
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            yield from re.findall(rf"(?s).{{1,{DOCUMENT_CHARACTERS}}}[^\n]*\n?", text)


def _take(documents: Iterable[str], size: int) -> list[str]:
    taken: dict[str, None] = {}
    for document in documents:
        if document not in taken:
            data = document.encode()[:size]
            taken[data.decode(errors="ignore")] = None
            if not (size := size - len(data)):
                return list(taken)
    raise SystemExit(f"the corpus is {size:,} bytes short of the size asked for")


def _unpacked(package: str) -> Path:
    folder = cache_folder("corpora") / package
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            if subprocess.run(["apt-get", "-qq", "download", package], cwd=scratch).returncode:
                raise SystemExit(f"could not download {package}. This needs Debian, after `apt-get update`.")
            subprocess.run(["dpkg-deb", "-x", next(Path(scratch).glob("*.deb")), f"{scratch}/x"], check=True)
            if not folder.exists():
                Path(scratch, "x").rename(folder)
    return folder


if __name__ == "__main__":
    for name, packages in (("prose", PROSE), ("multilingual", MULTILINGUAL)):
        print(f"{name}: {sum(len(text.encode()) for text in set(_in_turn(packages))):,} bytes")
