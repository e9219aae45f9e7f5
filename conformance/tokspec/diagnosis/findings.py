"""Turns a witness into a finding that can be shown with no vocabulary at hand."""

from tokspec.cases.suite import has_cuts
from tokspec.diagnosis.evidence import Witness
from tokspec.reports.model import Finding
from tokspec_adapters.protocol import Failure
from tokspec_adapters.session import Session
from tokspec_reference.byte_display import displayed_bytes
from tokspec_reference.errors import TextError
from tokspec_reference.tokenizer import Tokenizer

FAILURE_SUMMARIES = {
    "crash": "its process dies",
    "timeout": "it does not answer in time",
    "error": "it raises an error",
}
STREAMING_SUMMARY = "its streamed chunks do not join to its own whole decode"
_MAX_SPLIT_LENGTH = 2_000


def describe(session: Session, witness: Witness, cause: str, summary: str, count: int) -> Finding:
    tokenizer, failed = session.source.tokenizer, isinstance(witness.actual, Failure)
    actual = None if failed else witness.actual
    finding = Finding(
        cause, summary, witness.text, witness.mode, witness.expected, actual, count, witness.op, witness.case
    )
    if failed:
        finding.failure = witness.actual.message
    if witness.is_decoding:
        finding.ids = witness.item
    elif witness.op == "split":
        finding.expected_pieces, finding.actual_pieces = witness.expected, actual
    else:
        finding.expected_tokens = token_texts(tokenizer, witness.expected)
        finding.actual_tokens = None if failed else token_texts(tokenizer, witness.actual)
        if (
            has_cuts(tokenizer.spec)
            and len(witness.item) <= _MAX_SPLIT_LENGTH
            and not tokenizer.holds_token(witness.item)
        ):
            finding.expected_pieces = tokenizer.split(witness.item)
            if "split" in session.ops and not failed:
                [pieces] = session.ask("split", "plain", [witness.item])
                finding.actual_pieces = None if isinstance(pieces, Failure) else pieces  # type: ignore[assignment]
    return finding


def token_texts(tokenizer: Tokenizer, ids: list[int]) -> list[str]:
    """Each id as its token's text, with bytes that are no whole character written like <0xE4>."""
    added = {token.id: token.text for token in tokenizer.added_tokens}
    tokens, over_bytes = tokenizer.vocabulary.tokens, tokenizer.spec["model"]["units"] == "bytes"

    def text_of(number: int) -> str:
        if number in added:
            return added[number]
        if number in tokens and "factors" not in tokenizer.spec.fields:
            return spelled_bytes(displayed_bytes(tokens[number])) if over_bytes else tokens[number]
        try:
            return (
                spelled_bytes(bytes([number]))
                if over_bytes and 0 <= number < 256
                else tokenizer.decode([number])
            )
        except TextError:
            return "<no such id>"

    return list(map(text_of, ids))


def spelled_bytes(data: bytes) -> str:
    text = data.decode(errors="surrogateescape")
    return "".join(f"<0x{ord(c) - 0xDC00:02X}>" if "\udc80" <= c <= "\udcff" else c for c in text)
