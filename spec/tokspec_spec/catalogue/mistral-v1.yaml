tokspec: 1
name: mistral-v1
description: Mistral 7B's first tokenizer, as its SentencePiece model encodes.
authority: {engine: sentencepiece, version: 0.2.3}
unicode: {version: "16.0"}
normalize:
  - prepend: "▁"
  - substitute: {" ": "▁"}
model: {kind: bpe, merge_order: score, unknown: 0, fuse_unknown: true, byte_fallback: true}
vocabulary:
  format: sentencepiece
  sha256: dadfd56d766715c61d2ef780a525ab43b8e6da4de6865bda3d95fdef5e134055
  size: 493443
  from:
    - "hf:mistralai/Mistral-7B-v0.1/tokenizer.model"
    - "hf:mistralai/Mixtral-8x7B-Instruct-v0.1/tokenizer.model@eba92302a2861cdc0098cc54bc9f17cb2c47eb61"
special_tokens: {"<unk>": 0, "<s>": 1, "</s>": 2}
frame: {before: [1]}
decode:
  invalid_utf8: replace-each-byte
  control_as: ""
  unknown_as: " ⁇ "
  steps:
    - strip_start: "▁"
    - substitute: {"▁": " "}
    - bytes: fallback
