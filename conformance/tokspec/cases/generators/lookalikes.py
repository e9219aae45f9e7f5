"""Ordinary text that an engine may take for something else: a token's name, a keyword or an escape."""

from collections.abc import Iterator

from tokspec.cases.material import Material, packed, spread
from tokspec.cases.model import Texts

_SAMPLE = 120

# Keys that a JavaScript object inherits, and words that a reader of tables or of YAML turns into values.
_KEYWORDS = """constructor toString valueOf hasOwnProperty isPrototypeOf toLocaleString __proto__ prototype length
    __class__ null NULL None nil undefined NaN nan NA N/A inf Infinity true false 0 00 -0 0.0 1e3 0x10"""
# What a clean-up, a template or a replacement string would expand.
_ESCAPES = (
    r"""&amp; &lt; &nbsp; &#39; <br> %20 %s %% {0} {} ${a} $& $1 $$ \1 \n \t \\ \" \u0041 \x41 Ã© â€™"""
)
# The markers of other tokenizers, which an engine may know whatever it has loaded.
_MARKERS = """<s> </s> <unk> <pad> <mask> <bos> <eos> [CLS] [SEP] [UNK] [MASK] [PAD] [INST] [unused0] <extra_id_0>
    <|endoftext|> <|startoftext|> <|endofprompt|> <|fim_prefix|> <|im_start|> <|im_end|> <|im_sep|> <|eot_id|>
    <|begin_of_text|> <|end|> <think> <0x0A> <0x41> </w> @@ ## #version:"""


def generate(material: Material) -> Iterator[Texts]:
    vocabulary, word = material.tokenizer.vocabulary, material.words[0]
    # As the vocabulary's file writes them: Ġthe, ##ing, <0x0A>.
    tokens = spread(list(vocabulary.ids), 10 * _SAMPLE)
    written = [token for token in tokens if material.as_text(token) != token]
    not_ordinary = [vocabulary.tokens[number] for number in sorted(vocabulary.kinds)]
    names = [*f"{_KEYWORDS} {_ESCAPES} {_MARKERS}".split(), *spread(written, _SAMPLE), *not_ordinary[:4]]
    texts = [text for name in names for text in (name, f"{word} {name} {word}", f"{word}{name}\n{name}.")]
    texts += packed(spread(not_ordinary, 10 * _SAMPLE), " ", 8)
    yield Texts(
        "lookalikes", texts, "text that spells a token's name, a keyword or an escape", resemble_tokens=True
    )
