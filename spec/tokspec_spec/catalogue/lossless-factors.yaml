tokspec: 1
name: lossless-factors
description: Case and joining factors that give back any text exactly.
unicode: {version: "16.0"}
special_tokens: {"</s>": 0, "<unk>": 1}
split:
  - pattern: '[\p{L}\p{M}]+|\p{N}+|[\s\S]'
model: {kind: bpe, merge_order: list, byte_fallback: true}
vocabulary:
  format: tokspec-json
  sha256: 572d630841fd76a1cf3faddbdb43ef5916e89659731f9f101ac140a4956f4fe3
  file: lossless-factors.vocab.json
fit: {ties: smallest-ids}
frame: {after: [0]}
factors:
  groups:
    - {name: c, means: case, lower: c0, capitalized: c1, upper: c2, lemmas: cased}
    - {name: s, means: joining, spaced: s0, joined: s1, spacing: exact}
decode:
  steps:
    - bytes: fallback
