tokspec: 1
name: tiny-bpe
description: cl100k_base's method with a small embedded vocabulary.
extends: cl100k_base
fit: {ties: smallest-ids}
vocabulary:
  format: tokspec-json
  sha256: 29b65f788a608488d5f447d42fa3eea06996e3c28135dbc3ac131739be903daf
  file: tiny-bpe.vocab.json
special_tokens:
  "<|endoftext|>": 795
  "<|fim_prefix|>": 796
  "<|fim_middle|>": 797
  "<|fim_suffix|>": 798
  "<|endofprompt|>": 799
