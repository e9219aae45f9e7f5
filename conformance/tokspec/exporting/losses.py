"""Shows what a format would lose, by running the reference with and without that part."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from tokspec.reports.visible import visible
from tokspec_adapters.writers.refusal import CannotHoldError
from tokspec_reference.byte_display import displayed_bytes
from tokspec_reference.errors import TextError, TokspecError
from tokspec_reference.tokenizer import MODES, Tokenizer, build_tokenizer

_TOKENS_TRIED = 3000
_SAMPLES = (
    *(
        "a b",
        " a",
        "a  b ",
        "a\n\nb",
        "a\n\n b",
        "Hello, World!",
        "'twas",
        "1234567",
        "x_1.5",
        "aaaaa",
        "ooo",
    ),
    *("e\u0301", "\xe9", "\ufb01", "\xb2\u0301", "\u0391\u03a3", "\u4f4e\u30b3", "\U0001f44d\U0001f3fd"),
    *("\0", "\ue000\ue001", "a\u2581b", "a ...........", "-------"),
)


class Witness(NamedTuple):
    text: str
    what: str
    """A mode, or the op `split`, `decode` or `stream`."""
    expected: object
    actual: object

    def lines(self, other: str) -> list[str]:
        where = {"plain": "", "split": " (pieces)", "decode": " (decoded)", "stream": " (streamed)"}
        rows = {
            "text": visible(self.text[:200]) + where.get(self.what, f" (mode {self.what})"),
            "the spec": shown(self.expected),
            other: shown(self.actual),
        }
        return [f"  {label:<12} {value}" for label, value in rows.items()]


def shown(value: object) -> str:
    if isinstance(value, list | tuple):
        separator = "|" if value and isinstance(value[0], str) else " "
        return separator.join(map(shown, value[:40])) + " ..." * (len(value) > 40) or "nothing"
    return visible(value[:200]) if isinstance(value, str) else str(value)


def find_witness(tokenizer: Tokenizer, loss: CannotHoldError) -> Witness | None:
    """A short text on which the spec differs from itself without the lost part."""
    if not loss.without:
        return None
    only_decode = all(path.startswith("decode") for path in loss.without)
    try:
        poorer = build_tokenizer(tokenizer.spec.changed(loss.without), tokenizer.vocabulary)
        for what in ["decode"] if only_decode else [*MODES * tokenizer.has_model, "split"]:
            first, second = _observer(tokenizer, what), _observer(poorer, what)
            for text in _texts(tokenizer, loss.hints) if what != "framed" else "a":
                if first(text) != second(text):
                    short = _shortened(text, first, second)
                    return Witness(short, what, first(short), second(short))
    except TokspecError:
        pass  # Without that part, nothing is left that runs.
    return None


def _observer(tokenizer: Tokenizer, what: str) -> Callable[[str], object]:
    def observe(text: str) -> object:
        try:
            if what == "decode":
                return tokenizer.decode(tokenizer.encode(text, "special"))
            return tokenizer.split(text) if what == "split" else tokenizer.encode(text, what)
        except TextError:
            return "error"

    return observe


def _shortened(text: str, first: Callable[[str], object], second: Callable[[str], object]) -> str:
    for index in reversed(range(len(text))):
        if (shorter := text[:index] + text[index + 1 :]) and first(shorter) != second(shorter):
            text = shorter
    return text


def _texts(tokenizer: Tokenizer, hints: Iterable[str]) -> Iterator[str]:
    """A hint may be a text or a token, so it is tried as both."""
    over_bytes = (tokenizer.spec.get("model") or {}).get("units") == "bytes"

    def text_of(token: str) -> str:
        return displayed_bytes(token).decode(errors="ignore") if over_bytes else token.replace("▁", " ")

    for hint in hints:
        yield from {hint: None, text_of(hint): None}
    yield from _SAMPLES
    for token in tokenizer.added_tokens[:_TOKENS_TRIED]:
        yield from (f"a {token.text} b", f"a{token.text}b")
    for _, step in tokenizer.spec.steps():
        yield from chain(
            step.get("substitute", ()), (value for value in step.values() if isinstance(value, str))
        )
    yield from (f"a{chr(code_point)}a" for code_point in range(0x180))
    tokens = tokenizer.vocabulary.ids
    for text in map(text_of, islice(tokens, 0, None, len(tokens) // _TOKENS_TRIED + 1)):
        yield from (text, text * 3)
