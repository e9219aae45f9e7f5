tokspec: 1
name: tiny-unigram
description: SentencePiece's Unigram, in float32, on a small embedded vocabulary.
unicode: {version: "16.0"}
normalize:
  - {character_map: none, collapse_spaces: true, dummy_space: prefix, space_as: "▁"}
model: {kind: unigram, precision: float32, unknown: 0, fuse_unknown: true}
vocabulary:
  format: tokspec-json
  sha256: 5dd434bd11aaf9b2c6b91200efa61d1bffe4ccf765c3040018574f50b984f7c9
  file: tiny-unigram.vocab.json
special_tokens: {"<unk>": 0, "<s>": 1, "</s>": 2}
frame: {after: [2]}
decode:
  control_as: ""
  unknown_as: " ⁇ "
  steps:
    - {strip_start: "▁", repeat: true}
    - substitute: {"▁": " "}
