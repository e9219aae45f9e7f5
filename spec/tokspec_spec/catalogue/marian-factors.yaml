tokspec: 1
name: marian-factors
description: Marian's documented case and joining factors. Loses spacing, so COVID-19. reads back as COVID - 19 .
unicode: {version: "16.0"}
special_tokens: {"</s>": 0, "<unk>": 1}
split:
  - {pattern: '[\p{L}\p{M}]+|\p{N}+|\S', unmatched: drop}
model: {kind: bpe, whole_piece_lookup: true, unknown: 1}
vocabulary:
  format: fsv
  sha256: 2ea0afcf0a5b5788a4259edb35791773fd27fc2c53bc62b0e1364dd5174c21e7
  file: marian-factors.fsv
frame: {after: [0]}
factors:
  groups:
    - {name: c, means: case, lower: c0, capitalized: c1, upper: c2}
    - {name: s, means: joining, spaced: s0, joined: s1, spacing: pieces}
