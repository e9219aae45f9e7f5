"""Follows one text through the reference, keeping what each stage made of it."""

from copy import copy
from dataclasses import dataclass, field

from tokspec.explaining.models import Working, workings
from tokspec_reference.added_tokens import TokenFinder
from tokspec_reference.errors import TextError
from tokspec_reference.split import Piece
from tokspec_reference.tokenizer import Tokenizer, build_tokenizer

MAX_CHARACTERS = 2_000

Parts = list[str | int]
"""Texts, and the ids of the special or added tokens between them."""


@dataclass
class Trace:
    text: str
    mode: str
    parts: Parts = field(default_factory=list)
    normalized: list[Parts] = field(default_factory=list)
    """After each step."""
    final_parts: Parts = field(default_factory=list)
    """Once the tokens that are looked for after normalizing have been found."""
    cuts: list[list[Piece]] = field(default_factory=list)
    """After each step. Spans count from the start of a piece's own part."""
    workings: list[Working] = field(default_factory=list)
    ids: list[int] | None = None
    decoded: str | None = None
    refusal: str | None = None
    """Why the spec has no ids for the text, or no text for the ids."""


def trace(tokenizer: Tokenizer, text: str, mode: str) -> Trace:
    if len(text) > MAX_CHARACTERS:
        raise TextError(
            f"explain takes at most {MAX_CHARACTERS:,} characters, not {len(text):,}. "
            "`tokspec scan` shrinks a long text on which an engine diverges."
        )
    found, parts = Trace(text, mode), list(tokenizer.parts(text, mode))
    try:
        if "factors" in tokenizer.spec.fields:
            pieces = _follow_factors(tokenizer, found)
        else:
            _follow_normalizing(tokenizer, found)
            found.final_parts = [part for part, _ in parts]
            texts = [(part, lead) for part, lead in parts if isinstance(part, str)]
            found.cuts = _cuts(tokenizer, texts)
            pieces = [piece for part in texts for piece in tokenizer.splitter.pieces(*part)]
        if tokenizer.has_model:
            found.workings = workings(tokenizer, pieces)
            found.ids = tokenizer.encode(text, mode)
            found.decoded = tokenizer.decode(found.ids)
    except TextError as error:
        found.refusal = str(error)
    return found


def _follow_normalizing(tokenizer: Tokenizer, found: Trace) -> None:
    early = [token for token in tokenizer.added_tokens if not token.normalized]
    finder = TokenFinder(early, str, tokenizer.spec.semantics().version)
    parts = [(part, int(start == 0)) for start, part in finder.cut(found.text, found.mode != "plain")]
    found.parts = [part for part, _ in parts]
    for rewrite in tokenizer.rewrites:
        parts = [
            rewrite.with_lead(part, lead) if isinstance(part, str) else (part, 0) for part, lead in parts
        ]
        found.normalized.append([part for part, _ in parts])


def _cuts(tokenizer: Tokenizer, texts: list[tuple[str, int]]) -> list[list[Piece]]:
    cuts, shorter = [], copy(tokenizer.splitter)
    for count in range(1, len(tokenizer.splitter.steps) + 1):
        shorter.steps = tokenizer.splitter.steps[:count]
        cuts.append([piece for text, lead in texts for piece in shorter.traced(text, lead)])
    return cuts


def _follow_factors(tokenizer: Tokenizer, found: Trace) -> list[str]:
    """Factoring decides what is split and what the model sees, so a fresh tokenizer is listened to."""
    watched, words, runs = build_tokenizer(tokenizer.spec, tokenizer.vocabulary), list[str](), list[str]()

    def split(word: str) -> list[str]:
        words.append(word)
        return tokenizer.split(word)

    def encode_piece(run: str) -> list[int]:
        runs.append(run)
        return list(tokenizer.encode_piece(run))

    vars(watched).update(split=split, encode_piece=encode_piece)
    watched.encode(found.text, found.mode)
    found.cuts = [[piece for word in dict.fromkeys(words) for piece in tokenizer.pieces(word)]] * bool(words)
    return runs
