"""A spec together with the means to get its files. Tables are read only when something needs them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tokspec_reference.documents import FieldPath
from tokspec_reference.errors import VocabularyError
from tokspec_reference.spec import Spec
from tokspec_reference.spec_checks import check_vocabulary
from tokspec_reference.tokenizer import Tokenizer, build_tokenizer
from tokspec_reference.vocabulary.readers import read_vocabulary
from tokspec_reference.vocabulary.tables import Vocabulary


@dataclass(eq=False)
class Source:
    spec: Spec
    locate: Callable[[Spec, FieldPath], Path]
    """Finds the file that the entry at a path of the spec names, and checks its hash."""
    is_from_catalogue: bool = False
    overrides: Mapping[str, Any] | None = None
    """What `--set` changed."""

    @cached_property
    def vocabulary(self) -> Vocabulary | None:
        entry = self.spec.get("vocabulary")
        if entry is None:
            if self.spec.get("fit") is not None and self.spec.get("model"):
                command = f"tokspec fit {self.spec.name} CORPUS -o OUT.yaml"
                raise VocabularyError(f"{self.spec.name} has no vocabulary yet. Learn one with `{command}`.")
            return None
        path = self.locate(self.spec, ("vocabulary",))
        merges = self.locate(self.spec, ("vocabulary", "merges")).read_bytes() if "merges" in entry else None
        try:
            return read_vocabulary(entry["format"], path.read_bytes(), merges)
        except VocabularyError as error:
            raise self.spec.error(("vocabulary", "format"), f"{path} is {error}") from None

    @cached_property
    def tokenizer(self) -> Tokenizer:
        if self.vocabulary is not None:
            check_vocabulary(self.spec, self.vocabulary)
        return build_tokenizer(self.spec, self.vocabulary)

    def published(self, format_name: str) -> Path | None:
        """The publisher's own file in a format, if the spec names one."""
        if self.spec.get("authority") and (self.spec.get("vocabulary") or {}).get("format") == format_name:
            return self.locate(self.spec, ("vocabulary",))
        for index, entry in enumerate(self.spec["published"]):
            if entry["format"] == format_name:
                return self.locate(self.spec, ("published", index))
        return None
