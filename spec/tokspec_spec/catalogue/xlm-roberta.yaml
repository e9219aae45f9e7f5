tokspec: 1
name: xlm-roberta
description: Meta's XLM-RoBERTa, as its tokenizer.json encodes.
authority: {engine: tokenizers, version: 0.23.3}
dialect: oniguruma
unicode: {version: "16.0"}
normalize:
  - {character_map: normalizer, lookup: by-grapheme, unicode: {version: "17.0"}}
split:
  - {pattern: '\S+', unmatched: drop}
  - substitute: {" ": "▁"}
  - {prepend: "▁", unless_present: true}
  - {pattern: '▁[^▁]*|[^▁]+', unmatched: drop}
model: {kind: unigram, scores: digits-over-power, unknown: 3, fuse_unknown: true}
vocabulary:
  format: tokenizer-json
  sha256: a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c
  size: 9096718
  from: ["hf:FacebookAI/xlm-roberta-base/tokenizer.json"]
published:
  - format: sentencepiece
    sha256: cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865
    size: 5069051
    from: ["hf:FacebookAI/xlm-roberta-base/sentencepiece.bpe.model"]
frame: {before: [0], after: [2]}
decode:
  steps:
    - {substitute: {"▁": ""}, tokens: first}
    - substitute: {"▁": " "}
special_tokens: {"<s>": 0, "<pad>": 1, "</s>": 2, "<unk>": 3, "<mask>": 250001}
