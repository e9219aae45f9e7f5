"""Where the files of a folder disagree with the one that a spec follows."""

from collections.abc import Iterator

from tokspec_adapters.importers.formats import TokenizerFile
from tokspec_adapters.importers.model_settings import CONFIG, ModelSettings
from tokspec_reference.added_tokens import added_tokens
from tokspec_reference.errors import VocabularyError
from tokspec_reference.spec import Fields, Spec, spec_from_fields
from tokspec_reference.vocabulary.readers import read_vocabulary
from tokspec_reference.vocabulary.tables import Vocabulary, numbered


def table_note(followed: TokenizerFile, other: TokenizerFile) -> str | None:
    name, other_name = followed.path.name, other.path.name
    try:
        ours, theirs = _tables(followed), _tables(other)
    except VocabularyError as error:
        return f"{other_name} is {error}. Followed {name}."
    ids = ours.ids
    if followed.format == "tokenizer-json":
        ids = {token["content"]: token["id"] for token in followed.content.get("added_tokens") or ()} | ids
    if differing := [token for token, number in theirs.ids.items() if ids.get(token) != number]:
        token = next((token for token in differing if token.isalpha()), differing[0])
        example = f"{token!r} is {theirs.ids[token]} there and {ids.get(token, 'missing')} here"
        return f"{other_name} contradicts {name} on {len(differing):,} ids: {example}. Followed {name}."
    if ours.merges and theirs.merges is not None and list(ours.merges) != list(theirs.merges):
        return f"merges.txt contradicts {name}: their merges differ. Followed {name}."
    if other.format in ("sentencepiece", "tekken"):
        advice = "`tokspec diff` compares the two"
        return f"{other_name} has the same ids but a method of its own, and {advice}. Followed {name}."
    return None


def _tables(file: TokenizerFile) -> Vocabulary:
    if file.format == "tokenizer-json":  # It is parsed already, and may be large.
        tokens, merges = file.content["model"]["vocab"], file.content["model"].get("merges") or ()
        pairs = [merge.split(" ") if isinstance(merge, str) else merge for merge in merges]
        return Vocabulary(tokens, pairs) if isinstance(tokens, dict) else numbered([t for t, _ in tokens])
    merges = file.path.with_name("merges.txt")
    has_merges = file.format == "vocab-json" and merges.is_file()
    return read_vocabulary(file.format, file.path.read_bytes(), merges.read_bytes() if has_merges else None)


def settings_notes(name: str, fields: Fields, settings: ModelSettings) -> Iterator[str]:
    """What the transformers library may do differently, because it reads these settings as well."""
    spec = spec_from_fields({"tokspec": 1, "name": name} | fields)
    for key, value in _as_settings(spec, settings).items():
        if settings.get(key, value) != value:
            yield f"{CONFIG} contradicts {name}: it sets {key} to {str(not value).lower()}. Followed {name}."
    ours = {token.text: token for token in added_tokens(spec)}
    for problem, texts in _token_problems(ours, settings.added_tokens()).items():
        listed = ", ".join(map(repr, texts[:3])) + (f" and {len(texts) - 3:,} more" if texts[3:] else "")
        yield f"The settings contradict {name}: they {problem} {listed}. Followed {name}."
    if settings.get("clean_up_tokenization_spaces"):
        yield f"{CONFIG} sets clean_up_tokenization_spaces, which only transformers applies. It is left out."
    if settings.get("chat_template"):
        yield "The chat template is no part of a spec, and is left out."


def _as_settings(spec: Spec, settings: ModelSettings) -> dict[str, bool]:
    steps, frame = [*spec["normalize"], *spec["split"]], spec["frame"]
    values = {
        "add_bos_token": bool(frame["before"]),
        "add_eos_token": bool(frame["after"]),
        "do_lower_case": any("lowercase" in step for step in steps),
        "add_prefix_space": any("prepend" in s or s.get("dummy_space") == "prefix" for s in steps),
    }
    if (spec.get("model") or {}).get("kind") == "wordpiece":
        values["strip_accents"] = any(step.get("replace") in (r"\p{Mn}", r"\p{M}") for step in steps)
        values["tokenize_chinese_chars"] = any("pad" in step for step in steps)
    if values["add_prefix_space"]:
        values["legacy"] = all(step.get("where", "everywhere") == "everywhere" for step in steps)
    return values


def _token_problems(ours: Fields, theirs: dict[str, Fields]) -> dict[str, list[str]]:
    problems: dict[str, list[str]] = {}
    for text, entry in theirs.items():
        if text not in ours:
            problems.setdefault("also add", []).append(text)
        elif "id" in entry:
            for option in (option for option in entry if entry[option] != getattr(ours[text], option)):
                if option != "normalized" or len(entry) > 3:  # Only a full entry states this one.
                    problems.setdefault(f"give another `{option}` for", []).append(text)
    return problems
