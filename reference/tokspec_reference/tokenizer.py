"""The whole pipeline: added tokens, normalize, split, model, frame; and decode."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from tokspec_reference.added_tokens import TokenFinder, added_tokens
from tokspec_reference.caching import TextCache, flatten
from tokspec_reference.decode import Decoder
from tokspec_reference.errors import TextError, TokspecError, suggestion
from tokspec_reference.models import piece_encoder
from tokspec_reference.rewrite import Rewrite, build_rewrite
from tokspec_reference.spec import Spec
from tokspec_reference.split import Piece, Splitter, Step
from tokspec_reference.vocabulary.tables import Vocabulary

MODES = ("plain", "special", "framed")

Encoder = Callable[[str], Sequence[int]]


class Tokenizer:
    """The reference tokenizer of a spec."""

    def __init__(self, spec: Spec, vocabulary: Vocabulary | None = None) -> None:
        self.spec = spec
        self.vocabulary = vocabulary or Vocabulary({})
        self.rewrites = [build_rewrite(s, spec.semantics(s), self.vocabulary) for s in spec["normalize"]]
        self.splitter = Splitter(spec, self.vocabulary)
        self._tracks_lead = self.splitter.watches_start or any(r.only_at_start for r in self.rewrites)
        self._whole_lead = any(step.get("where") == "first-part" for _, step in spec.steps())
        self.added_tokens = added_tokens(spec)
        version = spec.semantics().version
        self._raw_tokens = TokenFinder([t for t in self.added_tokens if not t.normalized], str, version)
        self._late_tokens = TokenFinder(
            [t for t in self.added_tokens if t.normalized], self.normalize, version
        )

    @property
    def has_model(self) -> bool:
        return "model" in self.spec.fields

    def encode(self, text: str, mode: str = "plain") -> list[int]:
        ids: list[int] = []
        for part, lead in self.parts(text, mode):
            if isinstance(part, int):
                ids.append(part)
            elif lead:
                ids += flatten(map(self.encode_piece, self.splitter.pieces(part, lead)))
            else:
                ids += self._encode_normalized(part)
        if not text:
            self._require_model()
        if mode != "framed":
            return ids
        return [*self.spec["frame"]["before"], *ids, *self.spec["frame"]["after"]]

    def decode(self, ids: Iterable[int]) -> str:
        return self.decoder.decode(ids)

    def split(self, text: str) -> list[str]:
        """The pieces of the normalized text. Added and special tokens are not looked for."""
        return self.splitter.pieces(*self._normalize(_checked(text), at_start=True))

    def pieces(self, text: str) -> list[Piece]:
        """The same pieces, each with its span in the normalized text and the branch that matched."""
        return self.splitter.traced(*self._normalize(_checked(text), at_start=True))

    def normalize(self, text: str) -> str:
        return self._normalize(text, at_start=False)[0]

    def holds_token(self, text: str) -> bool:
        """Whether a special or added token's text occurs, so that the modes may differ."""
        late = self._late_tokens
        return self._raw_tokens.finds_any(text, True) or (
            bool(late.by_text) and any(isinstance(part, int) for part, _ in self.parts(text, "special"))
        )

    def parts(self, text: str, mode: str) -> Iterable[tuple[str | int, int]]:
        """The ids of added tokens and the normalized texts between them, each with its lead."""
        if mode not in MODES:
            raise TokspecError(f"there is no mode {mode}. {suggestion(mode, MODES)}")
        special = mode != "plain"
        if self.rewrites or self._tracks_lead or self._raw_tokens.finds_any(text, special):
            return self._parts(_checked(text), special)
        if self._late_tokens.finds_any(text, special):
            return self._parts(_checked(text), special)
        return [(_checked(text), 0)] if text else []

    @cached_property
    def encode_piece(self) -> Encoder:
        self._require_model()
        return TextCache(piece_encoder(self.spec["model"], self.vocabulary)).__getitem__

    @cached_property
    def decoder(self) -> Decoder:
        self._require_model()
        added = {
            token.id: self.normalize(token.text) if token.normalized else token.text
            for token in self.added_tokens
        }
        return Decoder(self.spec, self.vocabulary, added)

    def _parts(self, text: str, special: bool) -> Iterator[tuple[str | int, int]]:
        for start, part in self._raw_tokens.cut(text, special):
            if isinstance(part, int):
                yield part, 0
                continue
            normalized, lead = self._normalize(part, at_start=start == 0)
            for inner_start, inner in self._late_tokens.cut(normalized, special):
                yield inner, 0 if inner_start and self._whole_lead else max(0, lead - inner_start)

    def _normalize(self, text: str, at_start: bool) -> tuple[str, int]:
        lead = int(at_start and self._tracks_lead)
        for rewrite in self.rewrites:
            text, lead = rewrite.with_lead(text, lead)
        return text, len(text) if at_start and self._whole_lead else lead

    @cached_property
    def _encode_normalized(self) -> Encoder:
        """The split steps chained onto the model, with a cache after each cut."""
        encode, is_cached = self.encode_piece, True
        for step in reversed(self.splitter.steps):
            if not isinstance(step, Rewrite) and not is_cached:
                encode = TextCache(encode).__getitem__
            encode, is_cached = _chain(step, encode), False
        return encode

    def _require_model(self) -> None:
        if not self.has_model:
            raise TokspecError(f"{self.spec.name} stops after split, so it has pieces but no ids")


def build_tokenizer(spec: Spec, vocabulary: Vocabulary | None) -> Tokenizer:
    if "factors" not in spec.fields:
        return Tokenizer(spec, vocabulary)
    from tokspec_reference.factors.tokenizer import FactoredTokenizer  # It builds on this module.

    return FactoredTokenizer(spec, vocabulary)


def _chain(step: Step, following: Encoder) -> Encoder:
    if not isinstance(step, Rewrite):
        cut = step.pieces
        return lambda text: flatten(map(following, cut(text)))
    return lambda text: following(new) if (new := step.with_lead(text, 0)[0]) else ()


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise TextError(f"text must be a str, not {type(text).__name__}")
    try:
        text.isascii() or text.encode()
    except UnicodeEncodeError as error:
        surrogate = f"U+{ord(text[error.start]):04X}"
        raise TextError(f"a lone surrogate, {surrogate}, at position {error.start} is not text") from None
    return text
