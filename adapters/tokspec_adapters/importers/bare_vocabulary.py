"""vocab.txt and vocab.json hold no method. It comes from the settings beside them, or is assumed aloud.

Each is described as the tokenizer.json that would be saved for it, and converted as such.
"""

import re

from tokspec_adapters.importers import tokenizer_json
from tokspec_adapters.importers.imported import Imported
from tokspec_adapters.importers.model_settings import CONFIG, ModelSettings
from tokspec_reference.byte_display import ALPHABET
from tokspec_reference.errors import UnsupportedError
from tokspec_reference.spec import Fields
from tokspec_reference.vocabulary.tables import Vocabulary

_ASK = "Name a tokenizer with the same method: `tokspec import FILE --like SPEC`."
_BERT_ROLES = {"unk": "[UNK]", "cls": "[CLS]", "sep": "[SEP]", "pad": "[PAD]", "mask": "[MASK]"}
_ROBERTA_ROLES = {"unk": "<unk>", "cls": "<s>", "sep": "</s>", "pad": "<pad>", "mask": "<mask>"}
# These read a vocab.txt too, but cut text in ways of their own.
_OTHER_FAMILIES = re.compile("japanese|roformer|rocbert|phobert|bertweet|esm|tapas|cpm|prophetnet")
_BYTE_LEVEL_FAMILIES = re.compile("gpt2|gpt_neo$|gptj|roberta|bart|longformer|led|opt$|vision-encoder|^$")
_ALPHABET = set(ALPHABET)


def word_pieces(vocabulary: Vocabulary, settings: ModelSettings) -> Imported:
    ids, notes = vocabulary.ids, ["The vocabulary holds no method: BERT's is assumed."]
    if _OTHER_FAMILIES.search(settings.family):
        raise UnsupportedError(f"the method of {settings.family} is code, not data. {_ASK}")
    if settings.get("never_split") or not settings.get("do_basic_tokenize", True):
        raise UnsupportedError(f"never_split and do_basic_tokenize in {CONFIG} cannot be imported")
    roles = _roles(settings, _ROBERTA_ROLES, ids) | _roles(settings, _BERT_ROLES, ids)
    lowercase = settings.get("do_lower_case")
    if lowercase is None:
        lowercase = not any(re.fullmatch("[A-Z][a-z]*", token) for token in ids)
        found = "no capitals, so text is" if lowercase else "capitals, so text is not"
        notes.append(f"No {CONFIG} gives do_lower_case. The vocabulary has {found} lowercased.")
    document = {
        "normalizer": {
            "type": "BertNormalizer",
            "clean_text": True,
            "handle_chinese_chars": settings.get("tokenize_chinese_chars", True),
            "strip_accents": settings.get("strip_accents"),
            "lowercase": lowercase,
        },
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "model": {
            "type": "WordPiece",
            "vocab": ids,
            "unk_token": roles.get("unk", ""),
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
        },
        "post_processor": _frame(roles.get("cls"), roles.get("sep"), ids),
        "decoder": {"type": "WordPiece", "prefix": "##", "cleanup": True},
        "added_tokens": _added_tokens(settings, ids, {text: {} for text in roles.values()}),
    }
    imported = tokenizer_json.convert(document)
    imported.notes += notes
    return imported


def byte_pairs(vocabulary: Vocabulary, settings: ModelSettings) -> Imported:
    ids = vocabulary.ids
    if not _BYTE_LEVEL_FAMILIES.search(settings.family):
        raise UnsupportedError(
            f"vocab.json holds no pattern, and that of {settings.family} is not known. {_ASK}"
        )
    if "Ġ" not in ids or any(token.endswith("</w>") for token in ids) or len(_ALPHABET - ids.keys()) > 64:
        raise UnsupportedError(f"vocab.json holds no method, and its tokens are not like GPT-2's. {_ASK}")
    if [ids.get(token) for token in ("<s>", "<pad>", "</s>")] == [0, 1, 2] and "gpt" not in settings.family:
        name, roles = "RoBERTa", _roles(settings, _ROBERTA_ROLES, ids)
        before, after = roles.get("cls"), roles.get("sep")
    else:
        name, roles = "GPT-2", _roles(settings, dict.fromkeys(("bos", "eos"), "<|endoftext|>"), ids)
        before, after = (roles.get(r) if settings.get(f"add_{r}_token") else None for r in ("bos", "eos"))
    special = {text: {"lstrip": role == "mask"} for role, text in roles.items()}
    document = {
        "pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": settings.get("add_prefix_space", False)},
        "model": {"type": "BPE", "vocab": ids, "merges": vocabulary.merges},
        "post_processor": _frame(before, after, ids),
        "decoder": {"type": "ByteLevel"},
        "added_tokens": _added_tokens(settings, ids, special),
    }
    imported = tokenizer_json.convert(document)
    imported.notes.append(f"vocab.json holds no method: {name}'s is assumed. --like SPEC gives another.")
    return imported


def letters(vocabulary: Vocabulary, settings: ModelSettings) -> Imported:
    """The alphabet of a speech model that is trained with CTC, such as wav2vec2."""
    ids, space = vocabulary.ids, settings.role("word_delimiter", "|")
    roles = _roles(settings, {"bos": "<s>", "eos": "</s>", "unk": "<unk>", "pad": "<pad>"}, ids)
    if space not in ids or any(len(token) > 1 for token in ids.keys() - roles.values()):
        raise UnsupportedError(f"it has no merges.txt beside it, and is not an alphabet. {_ASK}")
    if settings.get("do_lower_case"):
        raise UnsupportedError(f"do_lower_case in {CONFIG}, which writes capitals here, cannot be imported")
    document = {
        "normalizer": {"type": "Replace", "pattern": {"String": " "}, "content": space},
        "pre_tokenizer": {"type": "FixedLength", "length": 1},
        "model": {"type": "WordLevel", "vocab": ids, "unk_token": roles.get("unk", "")},
        "decoder": {
            "type": "CTC",
            "pad_token": roles.get("pad", "<pad>"),
            "word_delimiter_token": space,
            "cleanup": True,
        },
        "added_tokens": _added_tokens(
            settings, ids, {t: {"lstrip": True, "rstrip": True} for t in roles.values()}
        ),
    }
    imported = tokenizer_json.convert(document)
    imported.notes.append("vocab.json holds no method: wav2vec2's, a token for each character, is assumed.")
    return imported


def _roles(settings: ModelSettings, defaults: dict[str, str], ids: dict[str, int]) -> dict[str, str]:
    return {
        role: text for role, usual in defaults.items() if (text := settings.role(role, usual) or "") in ids
    }


def _frame(before: str | None, after: str | None, ids: dict[str, int]) -> Fields:
    first, last = ([{"ids": [ids[text]]}] if text else [] for text in (before, after))
    return {"type": "TemplateProcessing", "single": [*first, {"seq": "A"}, *last]}


def _added_tokens(settings: ModelSettings, ids: dict[str, int], special: dict[str, Fields]) -> list[Fields]:
    tokens = {text: {"special": True} | options for text, options in special.items()}
    for text, entry in settings.added_tokens().items():
        tokens[text] = tokens.get(text, {}) | entry
    entries = [{"content": text, "id": ids.get(text)} | entry for text, entry in tokens.items()]
    return sorted((entry for entry in entries if entry["id"] is not None), key=lambda entry: entry["id"])
