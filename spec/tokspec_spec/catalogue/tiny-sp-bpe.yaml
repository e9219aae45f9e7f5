tokspec: 1
name: tiny-sp-bpe
description: SentencePiece's BPE, with a dummy prefix and byte fallback, on a small embedded vocabulary.
extends: mistral-v1
# Tabs and line breaks are left to byte fallback.
fit: {ties: shortest-string, within: '▁?[\p{L}\p{M}]+|▁?\p{N}+|▁?[^▁\s\p{L}\p{M}\p{N}]+|▁+'}
vocabulary:
  format: tokspec-json
  sha256: 335f9678c18c4543253532d2890e698d94db2ab2d8e6108c417521801b90e737
  file: tiny-sp-bpe.vocab.json
