"""From counted pieces to a vocabulary: a table of what occurs, or an alphabet and its merges."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any

from tokspec.fitting.merges import MergeLearner
from tokspec.fitting.white_space import WhiteSpaceLearner
from tokspec_reference.byte_display import ALPHABET, display_text
from tokspec_reference.errors import TokspecError
from tokspec_reference.vocabulary.tables import Kind, Vocabulary, numbered


@dataclass(frozen=True)
class Settings:
    """When learning stops, and how it breaks ties."""

    size: int | None = None
    """The most ids, reserved ones included."""
    merges: int | None = None
    min_frequency: int | None = None
    """By default 2 for a pair, and 1 for an entry of a table."""
    ties: str = "smallest-ids"
    white_space: str = "ordinary"


def learn_vocabulary(
    pieces: Mapping[str, int],
    model: Mapping[str, Any],
    settings: Settings,
    first: Mapping[str, Kind] | None = None,
    other_ids: int = 0,
) -> Vocabulary:
    """Ids go to the tokens of `first`, the sorted alphabet, then the merges. `other_ids` count as size."""
    if not pieces:
        raise TokspecError("the corpus is empty: it has no piece to learn from")
    first = first or {}
    if model["units"] == "bytes":
        pieces = {display_text(piece): count for piece, count in pieces.items()}
    if model["kind"] == "lookup":
        vocabulary = numbered([*first, *_table(pieces, model, settings, first, len(first) + other_ids)])
    else:
        vocabulary = _merged(pieces, model, settings, first, len(first) + other_ids)
    vocabulary.kinds = dict(enumerate(first.values()))
    return vocabulary


def _table(
    pieces: Mapping[str, int],
    model: Mapping[str, Any],
    settings: Settings,
    first: Iterable[str],
    reserved: int,
) -> list[str]:
    if settings.merges is not None:
        raise TokspecError("a table has no merges. Use --min-frequency to leave out rare entries.")
    counts: Counter[str] = Counter()
    for piece, count in pieces.items():
        for entry, times in Counter(piece if model["each"] == "unit" else [piece]).items():
            counts[entry] += count * times
    for token in first:
        del counts[token]
    entries = sorted(entry for entry, count in counts.items() if count >= (settings.min_frequency or 1))
    if not entries:
        raise TokspecError(
            f"nothing in the corpus occurs {settings.min_frequency} times. Lower --min-frequency."
        )
    _check_size(settings, len(entries), reserved, "Raise it, or drop rare entries with --min-frequency.")
    return entries


def _merged(
    pieces: Mapping[str, int],
    model: Mapping[str, Any],
    settings: Settings,
    first: Mapping[str, Kind],
    reserved: int,
) -> Vocabulary:
    units = _unit_cutter(model)
    known: set[str] = set()
    # Every byte is a token, in each position that its marks tell apart.
    for piece in (*pieces, *((byte * 3 for byte in ALPHABET) if model["units"] == "bytes" else ())):
        known.update(units(piece))
    if model["units"] == "bytes":
        known.update(*map(units, ALPHABET))
    if clash := sorted(known & first.keys()):
        raise TokspecError(f"{clash[0]!r} is both a reserved token and a character of the corpus")
    alphabet = sorted(known)
    _check_size(settings, len(alphabet), reserved, "Raise it.")
    words = ((units(piece), count) for piece, count in pieces.items())
    prefix = model["continuation_prefix"]
    if settings.white_space == "subword-nmt" and settings.ties == "greatest-strings" and not prefix:
        learner: MergeLearner = WhiteSpaceLearner(alphabet, words, settings.ties)
    else:
        learner = MergeLearner(alphabet, words, settings.ties, prefix)
    tokens, merges = dict.fromkeys(alphabet), list[tuple[str, str]]()
    for left, right, joined in learner.merges(settings.min_frequency or 2, first):
        # A join at white space can leave a symbol that no merge made.
        new = dict.fromkeys(token for token in (left, right, joined) if token not in tokens)
        if len(merges) == settings.merges or len(tokens) + len(new) + reserved > (settings.size or inf):
            break
        tokens |= new
        merges.append((left, right))
    vocabulary = numbered([*first, *tokens])
    vocabulary.merges = list(dict.fromkeys(merges))  # A pair that is merged twice keeps its first place.
    if model["merge_order"] == "score":
        # As in SentencePiece: the first merge scores best, and the alphabet comes after the last.
        made = len(tokens) - len(alphabet)
        places = [*[0] * len(first), *range(made, len(tokens)), *range(made)]
        vocabulary.scores = [float(-place) for place in places]
    return vocabulary


def _unit_cutter(model: Mapping[str, Any]) -> Callable[[str], Sequence[str]]:
    prefix, suffix = model["continuation_prefix"], model["end_of_word"]
    if not (prefix or suffix):
        return str
    return lambda piece: _marked_units(piece, prefix, suffix, model["end_of_word_alone"])


def _marked_units(piece: str, prefix: str, suffix: str, suffix_alone: bool) -> list[str]:
    units = [piece[0], *map(prefix.__add__, piece[1:])] if prefix else list(piece)
    units[-1:] = [units[-1], suffix] if suffix and suffix_alone else [units[-1] + suffix]
    return units


def _check_size(settings: Settings, alphabet: int, reserved: int, fix: str) -> None:
    if settings.size is not None and settings.size < alphabet + reserved:
        need = f"{alphabet:,} symbols" + (f" and {reserved:,} reserved" if reserved else "")
        total = f"{alphabet + reserved:,} ids ({need})"
        raise TokspecError(f"--size {settings.size} is below the alphabet, which needs {total}. {fix}")
