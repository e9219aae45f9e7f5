"""Tokens that no text gives, and special ids that ordinary text does give."""

from collections.abc import Iterator
from contextlib import suppress

from tokspec.diff.tokens import piece_test, whole_characters
from tokspec.lint.problem import Problem
from tokspec.reports.visible import visible
from tokspec_reference.byte_display import display_text
from tokspec_reference.errors import TextError
from tokspec_reference.models.bpe import BytePairModel
from tokspec_reference.tokenizer import Tokenizer


def unreachable_tokens(tokenizer: Tokenizer) -> Iterator[Problem]:
    """Each is proved, and then confirmed on the token's own text."""
    model, vocabulary = tokenizer.spec["model"], tokenizer.vocabulary
    reserved = {token.id for token in tokenizer.added_tokens} | {model.get("unknown")} | set(vocabulary.kinds)
    reserved |= {number for ids in tokenizer.spec["frame"].values() for number in ids}
    tokens = {token: n for token, n in vocabulary.matchable.items() if n not in reserved and len(token) > 1}
    # These stand for other text than they spell, and a merge list can join them to more.
    stand_ins = ["<0x"] if model.get("byte_fallback") else []
    stand_ins += filter(None, [vocabulary.tokens.get(model.get("unknown"))])
    texts = {t: whole_characters(t, model) for t in tokens if not any(map(t.__contains__, stand_ins))}
    fits = piece_test(tokenizer)
    cut = [token for token, text in texts.items() if not fits(text)]
    unmerged = _never_merged(tokenizer, {token: texts[token] for token in texts.keys() - cut})
    groups = {
        "the split never leaves {} in one piece": {tokens[token]: texts[token] for token in cut},
        "merging never arrives at {}": {tokens[token]: texts[token] for token in unmerged},
        "a later entry has the same text as {}": {
            n: whole_characters(token, model) for n, token in vocabulary.shadowed.items() if n not in reserved
        },
    }
    for reason, group in groups.items():
        numbers = sorted(group)
        if shown := [n for n in numbers[:3] if n not in _ids(tokenizer, group[n])]:
            count, them = (f"{len(numbers):,} tokens", "them") if len(numbers) > 1 else ("1 token", "it")
            examples = ", ".join(f"{visible(group[n] or vocabulary.tokens[n])[:40]} ({n})" for n in shown)
            message = f"No text gives {count}, because {reason.format(them)}: {examples}"
            yield Problem(
                "warning" if 20 * len(numbers) > len(vocabulary.ids) else "note",
                "unreachable-token",
                message + (", …" if len(numbers) > len(shown) else "."),
                tokenizer.spec.place(("vocabulary",)),
                "Unless they are placeholders, check that the vocabulary was made for this method.",
                group[shown[0]] or None,
            )


def _never_merged(tokenizer: Tokenizer, texts: dict[str, str]) -> Iterator[str]:
    """If merging makes a token anywhere, it also makes it from the token's own units."""
    model, vocabulary = tokenizer.spec["model"], tokenizer.vocabulary
    if model["kind"] != "bpe" or model["continuation_prefix"] or model["end_of_word"]:
        return
    symbols, units = BytePairModel(model, vocabulary).symbols, vocabulary.matchable
    for token, text in texts.items():
        is_text = model["units"] == "characters" or display_text(text) == token
        # A unit that is no token is replaced before merging, which that argument does not cover.
        if (is_text and model["whole_piece_lookup"]) or not all(map(units.__contains__, token)):
            continue
        if symbols(token) != [token]:
            yield token


def reachable_specials(tokenizer: Tokenizer) -> Iterator[Problem]:
    model, vocabulary = tokenizer.spec["model"], tokenizer.vocabulary
    ordinary = {token.id: token.text for token in tokenizer.added_tokens if not token.special}
    found = {}
    for token in tokenizer.added_tokens:
        if not token.special or token.id == model.get("unknown"):
            continue
        if token.id in ordinary:
            spelling = ordinary[token.id]
        elif model["kind"] == "identity":
            spelling = chr(token.id) if token.id < 0xD800 or 0xDFFF < token.id <= 0x10FFFF else ""
        elif vocabulary.matchable.get(vocabulary.tokens.get(token.id, "")) == token.id:
            spelling = whole_characters(vocabulary.tokens[token.id], model)
        else:
            continue
        spaced = spelling.replace("▁", " ")
        texts = (spaced.removeprefix(" "), spaced, f"a{spaced}", f"{spaced}a", f" {spaced} ")
        if (text := next((t for t in texts if token.id in _ids(tokenizer, t)), None)) is not None:
            found[token] = text
    if found:
        token, text = next(iter(found.items()))
        message = f"Ordinary text gives the id of the special token {visible(token.text)} ({token.id})"
        message += f", and those of {len(found) - 1:,} more." if len(found) > 1 else "."
        fix = "Mode plain does not keep these ids out of untrusted text. Check for them after encoding."
        place = tokenizer.spec.place(("special_tokens", token.text))
        yield Problem("warning", "reachable-special", message, place, fix, text)


def _ids(tokenizer: Tokenizer, text: str) -> list[int]:
    with suppress(TextError):
        return tokenizer.encode(text)
    return []
