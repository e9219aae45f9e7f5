tokspec: 1
name: characters
description: A table of a corpus's code points. Loses any other, which decodes as [UNK].
unicode: {version: "16.0"}
model: {kind: lookup, each: unit, unknown: 0}
vocabulary:
  format: tokspec-json
  sha256: 45f3fe200c6b2a5828a0cddb6dd07935d6222e2a81ae38767ba7003ba9aef426
  file: characters.vocab.json
