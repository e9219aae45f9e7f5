"""Models turn a piece into ids."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tokspec_reference.byte_display import display_text
from tokspec_reference.models.bpe import BytePairModel
from tokspec_reference.models.lookup import LookupModel
from tokspec_reference.models.unigram import UnigramModel
from tokspec_reference.models.wordpiece import WordPieceModel
from tokspec_reference.vocabulary.tables import Vocabulary

Model = BytePairModel | UnigramModel | WordPieceModel | LookupModel

KINDS: dict[str, type[Model]] = {
    "bpe": BytePairModel,
    "unigram": UnigramModel,
    "wordpiece": WordPieceModel,
    "lookup": LookupModel,
}


def piece_encoder(fields: Mapping[str, Any], vocabulary: Vocabulary) -> Callable[[str], Sequence[int]]:
    over_bytes = fields["units"] == "bytes"
    if fields["kind"] == "identity":
        return (lambda piece: piece.encode()) if over_bytes else (lambda piece: list(map(ord, piece)))
    encode = KINDS[fields["kind"]](fields, vocabulary).encode
    return (lambda piece: encode(display_text(piece))) if over_bytes else encode
