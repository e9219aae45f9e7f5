"""A codes file of subword-nmt, as a spec."""

import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from pathlib import Path

from tokspec_adapters.importers.imported import authority, file_entry
from tokspec_reference.errors import UnsupportedError, VocabularyError
from tokspec_reference.spec import Fields, catalogue, load_spec
from tokspec_reference.vocabulary.readers import read_vocabulary
from tokspec_reference.vocabulary.subword_nmt_codes import END_OF_WORD, mark_is_alone

_PAIRS = re.compile(rb"(?:#version:.*\n)?(?: *[^ \n]+ [^ \n]+ *\r?(?:\n|\Z))++[\r\n]*")


def recognises(content: bytes) -> bool:
    """GPT-2's merges.txt has the same header and lines, but no end-of-word mark."""
    return END_OF_WORD.encode() in content and bool(_PAIRS.fullmatch(content.removeprefix(BOM_UTF8)))


def spec_fields(path: Path) -> Fields:
    content = path.read_bytes()
    try:
        merges = read_vocabulary("subword-nmt", content).merges or ()
    except VocabularyError as error:
        raise VocabularyError(f"{path} is {error}") from None
    if problem := out_of_order(merges):
        raise UnsupportedError(f"{path}: {problem}")
    method = load_spec(catalogue()["subword-nmt-separate" if mark_is_alone(content) else "subword-nmt"])
    fields = {key: value for key, value in method.written.items() if key != "description"}
    own = {"name": path.stem, "vocabulary": file_entry(path, "subword-nmt")}
    return fields | own | authority("subword-nmt", "0.3.8")


def out_of_order(merges: Sequence[Sequence[str]]) -> str | None:
    """subword-nmt merges every occurrence of the best pair at once, and a spec one at a time.

    The two agree unless a merge can make a pair that outranks it.
    """
    first_use: dict[str, Sequence[str]] = {}
    for merge in merges:
        if user := first_use.get("".join(merge)):
            return (
                f"the merge `{' '.join(user)}` comes before `{' '.join(merge)}`, which makes one of its"
                " symbols. subword-nmt applies such merges in an order that a spec cannot express."
            )
        for symbol in merge:
            first_use.setdefault(symbol, merge)
    return None
