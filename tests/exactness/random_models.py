"""Random small SentencePiece models that between them use every option and type of piece."""

import io
import random
from functools import cache

from support import awkward_texts
from tokspec_reference.vocabulary.sentencepiece_model import parse_model

USER_DEFINED = ["<sep>", "ing", "▁the", "ｶﾞ", "a b", "..", "\n"]
UNUSED = 5


def _trained(texts, **options):
    import sentencepiece

    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(texts),
        model_writer=model,
        hard_vocab_limit=False,
        minloglevel=2,
        num_threads=1,
        **options,
    )
    return parse_model(model.getvalue())


@cache
def character_map(rule):
    model = _trained(["a b"], model_type="char", vocab_size=9, normalization_rule_name=rule)
    return model.normalizer_spec.precompiled_charsmap


def write_model(seed, path):
    """Returns the names of what the model uses."""
    chooser = random.Random(seed)
    flags = ("add_dummy_prefix", "remove_extra_whitespaces", "treat_whitespace_as_suffix", "byte_fallback")
    flags += (
        "split_by_whitespace",
        "split_digits",
        "split_by_unicode_script",
        "allow_whitespace_only_pieces",
    )
    options = {flag: chooser.random() < 0.5 for flag in flags} | {
        "model_type": chooser.choice(["unigram", "bpe", "unigram", "bpe", "word", "char"]),
        "user_defined_symbols": chooser.sample(USER_DEFINED, chooser.choice([0, 0, 1, 4])),
        "control_symbols": chooser.sample(["<cls>", "T", "Mc"], chooser.choice([0, 0, 2])),
        "unk_surface": chooser.choice([" ⁇ ", "", "?", "▁?"]),
        **dict(zip(("unk_id", "bos_id", "eos_id"), chooser.sample(range(3), 3), strict=True)),
    }
    texts = [text for text in awkward_texts(80, seed) if "\0" not in text]
    model = _trained(
        texts, vocab_size=900, character_coverage=0.99, normalization_rule_name="identity", **options
    )
    used = {flag for flag in flags if options[flag]} | {options["model_type"]}
    if rule := chooser.choice(["nmt_nfkc", "nfkc", "nmt_nfkc_cf", "nfkc_cf", None, None]):
        model.normalizer_spec.precompiled_charsmap = character_map(rule)
    if chooser.random() < 0.15:
        model.normalizer_spec.escape_whitespaces = False
        used.add("unescaped spaces")
    if chooser.random() < 0.15:
        model.denormalizer_spec.precompiled_charsmap = character_map("nfkc_cf")
        for flag in ("add_dummy_prefix", "remove_extra_whitespaces", "escape_whitespaces"):
            setattr(model.denormalizer_spec, flag, chooser.random() < 0.3)
        used.add("denormalizer")
    unused_share, ties = chooser.choice([0, 0, 0.15]), chooser.random() < 0.3
    for piece in (piece for piece in model.pieces if piece.type == 1):
        piece.type = UNUSED if chooser.random() < unused_share else 1
        piece.score = piece.score // 4 if ties else piece.score
    path.write_bytes(model.SerializeToString())
    return used | {f"piece type {piece.type}" for piece in model.pieces} | {rule or "identity"}
