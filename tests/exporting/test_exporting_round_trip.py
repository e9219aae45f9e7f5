"""Import, then export: the engine must give the same ids on both files. The reference plays no part."""

import io
import json
import os
import random

import pytest

from support import awkward_texts
from tokspec.exporting import sentencepiece as to_sentencepiece
from tokspec.exporting import tokenizers as to_tokenizers
from tokspec.sources.specs import open_source

SEEDS = range(int(os.environ.get("TOKSPEC_ROUND_TRIPS", "40")))
CORPUS = ["the cat's cats sat on 1234 mats, didn't they?", "Éa ß Σ 低コスト  привет ooo", "a.b-c  d"] * 3
TEXTS = [*CORPUS, *awkward_texts(120, extra=["<s>", "<added>", "cat", " mats"])]


def random_tokenizer(chooser):
    tokenizers = pytest.importorskip("tokenizers")
    from tokenizers import AddedToken, Regex, decoders, models, normalizers, processors, trainers
    from tokenizers import pre_tokenizers as cuts

    def flip():
        return chooser.random() < 0.5

    behavior = chooser.choice(
        ["removed", "isolated", "merged_with_previous", "merged_with_next", "contiguous"]
    )
    rewrites = [
        *(form() for form in (normalizers.NFC, normalizers.NFKD, normalizers.Lowercase, normalizers.Nmt)),
        normalizers.BertNormalizer(flip(), flip(), flip(), flip()),
        normalizers.Strip(flip(), flip()),
        normalizers.StripAccents(),
        normalizers.Replace(Regex(r"\s{2,}|\d$"), "_"),
        normalizers.Prepend("▁"),
    ]
    splits = [
        *(
            cut()
            for cut in (cuts.Whitespace, cuts.WhitespaceSplit, cuts.BertPreTokenizer, cuts.UnicodeScripts)
        ),
        cuts.Digits(flip()),
        cuts.Punctuation(behavior),
        cuts.Split(Regex(r"\p{N}{1,3}+|(?i:'s)|\s$"), behavior, flip()),
        cuts.Metaspace(prepend_scheme=chooser.choice(["always", "first", "never"]), split=flip()),
    ]
    marks = chooser.choice([{}, {"end_of_word_suffix": "</w>"}, {"continuing_subword_prefix": "##"}])
    options = {"vocab_size": 120, "special_tokens": ["<unk>", "<s>"], "show_progress": False}
    bpe = models.BPE(unk_token="<unk>", fuse_unk=flip(), ignore_merges=flip(), **marks)
    model, trainer = chooser.choice(
        [
            (bpe, trainers.BpeTrainer(**options, **marks)),
            (models.WordPiece(unk_token="<unk>"), trainers.WordPieceTrainer(**options)),
            (models.WordLevel(unk_token="<unk>"), trainers.WordLevelTrainer(**options)),
            (models.Unigram(), trainers.UnigramTrainer(**options, unk_token="<unk>")),
        ]
    )
    tokenizer = tokenizers.Tokenizer(model)
    tokenizer.normalizer = normalizers.Sequence(chooser.sample(rewrites, chooser.randint(0, 2)))
    as_bytes = [cuts.ByteLevel(add_prefix_space=flip(), use_regex=flip())] * (chooser.random() < 0.3)
    tokenizer.pre_tokenizer = cuts.Sequence(chooser.sample(splits, chooser.randint(0, 2)) + as_bytes)
    kinds = [decoders.WordPiece, decoders.Metaspace, decoders.BPEDecoder, decoders.ByteLevel, decoders.CTC]
    tokenizer.decoder = chooser.choice([None, *(kind() for kind in kinds)])
    tokenizer.train_from_iterator(CORPUS, trainer)
    tokenizer.add_tokens([AddedToken("<added>", lstrip=flip(), single_word=flip(), normalized=flip())])
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 1)])
    return tokenizer


@pytest.mark.tokenizers_0
@pytest.mark.parametrize("seed", SEEDS)
def test_a_tokenizer_json_survives(seed, tmp_path):
    original = random_tokenizer(random.Random(seed))
    original.save(str(tmp_path / "tokenizer.json"))
    (content,) = to_tokenizers.TARGET.contents(open_source(tmp_path / "tokenizer.json").tokenizer)
    original, exported = (type(original).from_str(text) for text in (original.to_str(), content.decode()))
    for text in TEXTS:
        ids = original.encode(text).ids
        assert exported.encode(text).ids == ids, (text, json.loads(content)["pre_tokenizer"])
        assert exported.decode(ids, skip_special_tokens=False) == original.decode(
            ids, skip_special_tokens=False
        )


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 2])
def test_a_sentencepiece_model_survives(seed, tmp_path):
    sentencepiece, chooser, model = pytest.importorskip("sentencepiece"), random.Random(seed), io.BytesIO()
    flags = ("add_dummy_prefix", "remove_extra_whitespaces", "treat_whitespace_as_suffix", "byte_fallback")
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(CORPUS),
        model_writer=model,
        model_type=chooser.choice(["unigram", "bpe", "char", "word"]),
        normalization_rule_name=chooser.choice(["identity", "identity", "nmt_nfkc"]),
        user_defined_symbols=chooser.choice([[], ["<added>"]]),
        vocab_size=330,
        hard_vocab_limit=False,
        num_threads=1,
        minloglevel=2,
        **{flag: chooser.random() < 0.5 for flag in flags},
    )
    (tmp_path / "a.model").write_bytes(model.getvalue())
    (content,) = to_sentencepiece.TARGET.contents(open_source(tmp_path / "a.model").tokenizer)
    original, exported = (
        sentencepiece.SentencePieceProcessor(model_proto=m) for m in (model.getvalue(), content)
    )
    ids = original.encode(TEXTS)
    assert exported.encode(TEXTS) == ids
    assert exported.decode(ids) == original.decode(ids)
