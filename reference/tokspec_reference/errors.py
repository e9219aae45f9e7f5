"""Errors that are the input's fault. The command line shows them without a traceback."""

from collections.abc import Iterable


class TokspecError(Exception):
    """Something the user can put right; the message says how."""


class SpecError(TokspecError):
    """A YAML document is wrong. The message starts with the file, line and field."""


class PatternError(TokspecError):
    """A pattern is malformed, or uses a construct that the spec does not define."""


class VocabularyError(TokspecError):
    """A vocabulary file is missing or unreadable, or does not suit its spec."""


class TextError(TokspecError):
    """A text cannot be encoded, or ids cannot be decoded, under this spec."""


class UnsupportedError(TokspecError):
    """An engine or a format cannot express something. Never a pass."""


def suggestion(wrong: object, choices: Iterable[object]) -> str:
    """The likely fix for a misspelt name: the nearest choice, or else all of them."""
    from difflib import get_close_matches

    names = [str(choice) for choice in choices]
    by_small = {name.lower(): name for name in names}
    # A number that looks like another is not near it.
    is_word = any(map(str.isalpha, str(wrong)))
    if is_word and (nearest := get_close_matches(str(wrong)[:100].lower(), by_small, n=1)):
        return f"Did you mean {by_small[nearest[0]]}?"
    return f"Choose from: {', '.join(names)}."
