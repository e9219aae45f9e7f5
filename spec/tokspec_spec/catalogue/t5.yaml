tokspec: 1
name: t5
description: Google's T5, as its SentencePiece model encodes.
authority: {engine: sentencepiece, version: 0.2.3}
unicode: {version: "16.0"}
normalize:
  - {character_map: normalizer, collapse_spaces: true, dummy_space: prefix, space_as: "▁"}
model: {kind: unigram, precision: float32, unknown: 2, fuse_unknown: true}
vocabulary:
  format: sentencepiece
  sha256: d60acb128cf7b7f2536e8f38a5b18a05535c9e14c7a355904270e15b0945ea86
  size: 791656
  from: ["hf:google-t5/t5-small/spiece.model"]
published:
  - format: tokenizer-json
    sha256: d2acde0d8d71dd30a711834b07781b9c89feaac33fd332f60507699282740066
    size: 1389353
    from: ["hf:google-t5/t5-small/tokenizer.json"]
special_tokens: {"<pad>": 0, "</s>": 1, "<unk>": 2}
frame: {after: [1]}
decode:
  control_as: ""
  unknown_as: " ⁇ "
  steps:
    - {strip_start: "▁", repeat: true}
    - substitute: {"▁": " "}
