tokspec: 1
name: characters-graphemes
description: A table of a corpus's grapheme clusters. Loses any other, which decodes as [UNK].
unicode: {version: "16.0"}
split:
  - segment: graphemes
model: {kind: lookup, each: piece, unknown: 0}
vocabulary:
  format: tokspec-json
  sha256: 496f99dc6d0e2f7931323993040f7ee9f6fc875a7fa7186059a08f7443a9527d
  file: characters-graphemes.vocab.json
