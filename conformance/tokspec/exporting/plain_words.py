"""A spec's stages in plain words, as Markdown."""

from collections.abc import Iterator

from tokspec.reports.markdown import code
from tokspec.reports.phrases import counted
from tokspec.reports.visible import visible
from tokspec_reference.added_tokens import added_tokens
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.spec import Fields, Spec, step_kind

_MOST_LISTED = 8
_FATES = {
    "keep": "is a piece",
    "drop": "is dropped",
    "join-previous": "joins the piece before it",
    "join-next": "joins the piece after it",
    "fuse": "is a piece, fused with the matches that touch it",
}
_SEGMENTS = {
    "graphemes": "Unicode's grapheme clusters",
    "words": "segments at Unicode's word boundaries",
    "scripts": "runs of one script",
}
_PREPENDED = {
    "everywhere": "each text that reaches this step",
    "start": "what begins at the input's first character",
    "first-part": "what no special or added token precedes",
}
_MERGE_ORDERS = {
    "rank": "the pair whose joined token has the lowest id",
    "list": "the pair that comes first in the merge list",
    "score": "the pair whose joined token has the highest score",
}
_INVALID_UTF8 = {
    "replace": "each broken sequence becomes U+FFFD",
    "replace-each-byte": "each bad byte becomes U+FFFD",
    "replace-whole-run": "every byte of a run that holds one becomes U+FFFD",
    "ignore": "bad bytes are dropped",
    "error": "decoding fails",
}


def stages(spec: Spec) -> dict[str, list[str]]:
    """The sentences of each stage that does something."""
    model, decode = spec.get("model"), spec["decode"]
    found = {
        "Find special and added tokens": list(_tokens(spec)),
        "Normalize": list(map(step_sentence, spec["normalize"])),
        "Split": list(map(step_sentence, spec["split"])),
        "Turn each piece into ids": list(_model(model)) if model else [],
        "Frame, in the mode `framed`": [
            f"Put {_listed(list(map(str, ids)))} {side} the ids."
            for side, ids in spec["frame"].items()
            if ids
        ],
        "Add factors": list(_factors(spec["factors"])) if "factors" in spec.fields else [],
        "Decode": list(_decode(decode)) if model else [],
    }
    return {title: sentences for title, sentences in found.items() if sentences}


def step_sentence(step: Fields) -> str:
    kind = step_kind(step)
    value, scope = step[kind], step.get("tokens", "all")
    sentence = _rewriting(kind, value, step) or _cutting(kind, value, step) or _decoding(kind, value, step)
    return sentence + (f" Only for the tokens: {scope.replace('-', ' ')}." if scope != "all" else "")


def _rewriting(kind: str, value: str, step: Fields) -> str:
    match kind:
        case "form":
            return f"Apply Unicode's normalization form {value}."
        case "lowercase":
            return f"Lowercase it{', with the final sigma' * (value == 'final-sigma')}."
        case "replace":
            pattern = code(value)
            return f"Replace {pattern} with {_text(step['with'])}." if step["with"] else f"Remove {pattern}."
        case "pad":
            return f"Put {_text(step['with'])} on both sides of {code(value)}."
        case "substitute":
            pairs = [f"{_text(old)} with {_text(new)}" for old, new in step[kind].items()]
            return f"Replace {_listed(pairs)}."
        case "prepend":
            unless = ", unless it starts so" * step["unless_present"]
            return f"Put {_text(value)} before {_PREPENDED[step['where']]}{unless}."
        case "show_bytes":
            return "Write each UTF-8 byte as one character."
        case "character_map":
            sentences = {
                f"Apply the vocabulary file's character map {code(value)}.": value != "none",
                "Drop leading, trailing and repeated spaces.": step["collapse_spaces"],
                f"Add one space as a {step['dummy_space']}.": step["dummy_space"] != "none",
                f"Write each space as {_text(step['space_as'])}.": step["space_as"] != " ",
            }
            return " ".join(sentence for sentence, holds in sentences.items() if holds) or "Change nothing."
    return ""


def _cutting(kind: str, value: str, step: Fields) -> str:
    if kind != "pattern":
        return f"Cut into {_SEGMENTS[value]}." if kind == "segment" else ""
    sentences = [
        f"Match {code(build_pattern(step))}.",
        f"Each match {_FATES[step['matches']]}, and unmatched text {_FATES[step['unmatched']]}.",
    ]
    if (contractions := step.get("contractions")) and contractions["list"]:
        case = "in any case" if contractions["case_fold"] else "in that case only"
        sentences.append(f"The contractions are {_listed(list(map(_text, contractions['list'])))}, {case}.")
    if step.get("digit_group"):
        sentences.append(f"The pattern's count for digits is 1 to {step['digit_group']}.")
    return " ".join(sentences)


def _decoding(kind: str, value: str, step: Fields) -> str:
    match kind:
        case "bytes":
            which = "every token" if value == "display" else "tokens such as `<0x0A>`"
            own = step.get("invalid_utf8")
            return f"Read {which} as bytes{f'; here, {_INVALID_UTF8[own]}' if own else ''}."
        case "join":
            return f"Join the tokens with {_text(value)} between them."
        case "continuation":
            return f"Remove {_text(value)} from each later token, and put a space before one without it."
        case "strip_start":
            return f"Remove {_text(value)} from the start."
    return f"Drop {value} tokens."


def _tokens(spec: Spec) -> Iterator[str]:
    for special, when in ((True, "In the modes `special` and `framed`"), (False, "In every mode")):
        if tokens := [f"{_text(t.text)} ({t.id})" for t in added_tokens(spec) if t.special == special]:
            yield f"{when}, look for {counted(len(tokens), 'token')}: {_listed(tokens)}."


def _model(model: Fields) -> Iterator[str]:
    units = "UTF-8 bytes" if model["units"] == "bytes" else "characters"
    match model["kind"]:
        case "bpe":
            yield from ["A piece that is itself a token is that token."] * model["whole_piece_lookup"]
            first = f"{_MERGE_ORDERS[model['merge_order']]}, the {model['ties']} of equals"
            yield f"Byte-pair encoding: start from the piece's {units}, and keep merging {first}."
        case "unigram":
            yield (
                f"Unigram over {units}: choose the tokens whose scores have the greatest sum, added in "
                f"{model['precision']}. Among equals, the {model['ties']} last token wins."
            )
        case "wordpiece":
            yield (
                f"WordPiece over {units}: keep taking the longest token that fits. A piece is unknown as a "
                f"whole if no token fits, or if it is longer than {model['max_characters']:,}."
            )
        case "lookup":
            yield f"Look up each {model['each']} in the vocabulary, which is over {units}."
        case _:
            yield f"The ids are the numbers of the piece's {units}."
            return
    if prefix := model.get("continuation_prefix"):
        yield f"{_text(prefix)} marks what continues a piece."
    if suffix := model.get("end_of_word"):
        yield f"{_text(suffix)} marks a piece's end{', as a unit of its own' * model['end_of_word_alone']}."
    fate = {"drop": "is dropped", "error": "is an error"}.get(
        model["unknown"], f"becomes id {model['unknown']}"
    )
    fallback = "is spelled with byte tokens, or failing that " * model.get("byte_fallback", False)
    yield f"Unknown input {fallback}{fate}{', once for a run' * model.get('fuse_unknown', False)}."


def _factors(factors: Fields) -> Iterator[str]:
    yield from ["The input is already written as `lemma|factor`."] * (factors.get("input") == "factored")
    holds = {
        "case": "its case",
        "joining": "whether a space follows it",
        "annotation": "the input's annotation",
    }
    for group in factors.get("groups", ()):
        yield f"A token's factor {code(group['name'])} holds {holds[group['means']]}."
    yield "A token and its factors make one id, as in Marian."


def _decode(decode: Fields) -> Iterator[str]:
    for kind in ("control", "unknown"):
        if f"{kind}_as" in decode:
            yield f"Write {kind} tokens as {_text(decode[f'{kind}_as'])}."
    yield from map(step_sentence, decode["steps"])
    yield "Put the tokens' texts together."
    if any("bytes" in step and "invalid_utf8" not in step for step in decode["steps"]):
        yield f"Where bytes are not UTF-8, {_INVALID_UTF8[decode['invalid_utf8']]}."


def _text(text: str) -> str:
    return {"": "nothing", " ": "a space"}.get(text) or code(visible(text))


def _listed(items: list[str]) -> str:
    more = f" and {len(items) - _MOST_LISTED:,} more" if len(items) > _MOST_LISTED else ""
    return ", ".join(items[:_MOST_LISTED]) + more
