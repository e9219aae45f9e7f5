"""The pipeline with factors: text, factored text and Marian's ids, each to the others."""

from collections.abc import Iterable
from functools import cache, cached_property

from tokspec_reference.added_tokens import TokenFinder
from tokspec_reference.caching import TextCache
from tokspec_reference.factors.factoring import Factorer
from tokspec_reference.factors.lemmas import Lemmas
from tokspec_reference.factors.samples import sample_texts
from tokspec_reference.factors.scheme import Scheme
from tokspec_reference.factors.table import END, tokens_of
from tokspec_reference.factors.unfactoring import Unfactorer
from tokspec_reference.factors.words import WordReader
from tokspec_reference.spec import Spec
from tokspec_reference.tokenizer import MODES, Tokenizer, _checked
from tokspec_reference.vocabulary.tables import Vocabulary


class FactoredTokenizer(Tokenizer):
    def __init__(self, spec: Spec, vocabulary: Vocabulary | None = None) -> None:
        super().__init__(spec, vocabulary)
        self.scheme = Scheme(spec)
        self.lemmas = Lemmas(self.scheme, self.vocabulary)
        self.table = table = self.lemmas.table
        self._token_ids = TextCache(table.token_id)
        self._spell = cache(lambda number: table.spell(*table.parts(number)))
        specials = [token for token in self.added_tokens if token.special]
        self._specials = TokenFinder(specials, str, spec.semantics().version)

    def encode(self, text: str, mode: str = "plain") -> list[int]:
        if mode not in MODES:
            self.parts(text, mode)  # It words the refusal.
        if self.scheme.takes_factored_text:
            ids = self.encode_factored(text)
        elif mode == "plain":
            ids = self._factorer.encode(_checked(text))
        else:
            ids = self._encode_around_specials(_checked(text))
        frame = self.spec["frame"]
        return [*self._bare(frame["before"]), *ids, *self._bare(frame["after"])] if mode == "framed" else ids

    def decode(self, ids: Iterable[int]) -> str:
        return self.decode_factored(ids) if self.scheme.takes_factored_text else self._unfactorer.decode(ids)

    def factored(self, text: str) -> str:
        """The text as Marian reads it, such as `trump|c1|s0 test|c0|s1 ed|c0|s0`."""
        return " ".join(map(self._spell, self.encode(text)))

    def unfactored(self, line: str) -> str:
        return self.decode(self.encode_factored(line))

    def encode_factored(self, line: str) -> list[int]:
        return list(map(self._token_ids.__getitem__, tokens_of(_checked(line))))

    def decode_factored(self, ids: Iterable[int]) -> str:
        """Like Marian, this leaves out `</s>`."""
        return " ".join(token for token in map(self._spell, ids) if token != END)

    def sample_texts(self) -> list[str]:
        return sample_texts(self.table) if self.scheme.takes_factored_text else []

    def _encode_around_specials(self, text: str) -> list[int]:
        ids: list[int] = []
        for _, part in self._specials.cut(text, True):
            ids += self._bare([part]) if isinstance(part, int) else self._factorer.encode(part)
        return ids

    def _bare(self, tokens: Iterable[int]) -> list[int]:
        return [self.table.bare_id(self.lemmas.of_token[token]) for token in tokens]

    @cached_property
    def _factorer(self) -> Factorer:
        return Factorer(self.scheme, self.lemmas, WordReader(self.scheme, self.split), self.encode_piece)

    @cached_property
    def _unfactorer(self) -> Unfactorer:
        return Unfactorer(self.scheme, self.lemmas, self.decoder)
