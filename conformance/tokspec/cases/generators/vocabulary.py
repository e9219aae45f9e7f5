"""A text for every vocabulary entry that some text produces."""

from collections.abc import Iterator
from itertools import product

from tokspec.cases.material import Material, packed, spread
from tokspec.cases.model import Texts
from tokspec_reference.byte_display import displayed_bytes
from tokspec_reference.errors import TextError
from tokspec_reference.factors.tokenizer import FactoredTokenizer

MAX_SINGLE_TEXTS = 6_000
_PACK = 24

# Tried in turn: what goes between tokens so that each stays apart, or continues a word if it must.
_SEPARATORS = ["\n", " ", "7", " ж", " q", " ŋ", "§", "x\n"]
_SURROUNDINGS = [("", ""), ("", "a"), ("", "\n"), ("1", "1"), ("ß", "ß"), ("中", "中"), (" ", " ")]


def generate(material: Material) -> Iterator[Texts]:
    tokenizer = material.tokenizer
    if not tokenizer.vocabulary.ids:
        return
    if "factors" in material.spec.fields:
        # Its ids are not the vocabulary's, so what each text reaches cannot be read off them.
        yield Texts(
            "vocabulary", packed(list(material.token_texts.values()), " ", _PACK), "the text of each token"
        )
        return
    waiting, texts = dict(material.token_texts), list[str]()

    def keep_if_useful(text: str) -> None:
        try:
            reached = [number for number in tokenizer.encode(text) if waiting.pop(number, None)]
        except TextError:
            return
        texts.extend([text] * bool(reached))

    # A token that starts with a space mostly needs nothing before it.
    for text in packed(
        [token for token in waiting.values() if token[0] == " " and token[1:].isalpha()], "", _PACK
    ):
        keep_if_useful(text)
    for separator in _SEPARATORS:
        for text in packed(list(waiting.values()), separator, _PACK):
            if len(waiting) > MAX_SINGLE_TEXTS // 2:
                keep_if_useful(separator.lstrip("\n") + text)
    alone = dict(list(waiting.items())[:MAX_SINGLE_TEXTS])
    for (before, after), (number, token) in product(_SURROUNDINGS, alone.items()):
        if number in waiting:
            keep_if_useful(before + token + after)
    # What the spec cannot produce, an engine must not produce either.
    texts += list(waiting.values())[: MAX_SINGLE_TEXTS // 2]
    fragments = _fragments(material)
    waiting |= dict.fromkeys(fragments, "fragment")
    for number, fragment in fragments.items():
        for text in _completions(fragment):
            if number not in waiting:
                break
            keep_if_useful(text)
    total = len(material.token_texts) + len(fragments)
    unreached = f"; no text was found for the other {len(waiting):,}" if waiting else ""
    yield Texts("vocabulary", texts, f"{total - len(waiting):,} of {total:,} vocabulary entries{unreached}")


def identity_probes(material: Material) -> Iterator[Texts]:
    """Plain words from all over the vocabulary, which any sane split leaves whole."""
    yield Texts("identity", [f" {word}" for word in spread(material.words, 60)], "")


def factored_samples(material: Material) -> Iterator[Texts]:
    """A spec whose input is factored text takes almost none of the other texts."""
    if isinstance(material.tokenizer, FactoredTokenizer) and (samples := material.tokenizer.sample_texts()):
        yield Texts("factored", samples, "factored tokens")


def _fragments(material: Material) -> dict[int, bytes]:
    """Tokens that are part of a character."""
    vocabulary = material.tokenizer.vocabulary
    if material.model.get("byte_fallback"):
        tokens = ((vocabulary.ids.get(f"<0x{byte:02X}>"), bytes([byte])) for byte in range(256))
        return {number: byte for number, byte in tokens if number is not None}
    if material.model["units"] != "bytes":
        return {}
    known = material.token_texts.keys() | {token.id for token in material.tokenizer.added_tokens}
    return {
        n: displayed_bytes(token) for token, n in vocabulary.matchable.items() if token and n not in known
    }


def _completions(fragment: bytes) -> Iterator[str]:
    """Texts that hold the bytes. Rare characters come first, since they are least likely to merge away."""
    leads = [
        b"",
        b"\xf3\xb1\xb1",
        b"\xf0\xb1",
        b"\xea",
        b"\xe3\xb1",
        b"\xea\xb1",
        b"\xd4",
        b"\xe4",
        b"\xe0",
        b"\xf0",
    ]
    tails = [tail * count for tail in (b"\xb1", b"\x8d", b"\x9f", b"\xa7", b"\x86") for count in range(4)]
    for tail, lead in product(dict.fromkeys(tails), leads if 0x80 <= fragment[0] < 0xC0 else [b""]):
        try:
            yield (lead + fragment + tail).decode()
        except UnicodeDecodeError:
            continue
