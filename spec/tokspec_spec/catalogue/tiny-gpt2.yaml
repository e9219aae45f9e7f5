tokspec: 1
name: tiny-gpt2
description: GPT-2's method with a small embedded vocabulary.
extends: gpt2
fit: {ties: smallest-ids}
vocabulary:
  format: tokspec-json
  sha256: 65bfc3c247c31ea22dbcf206e38748bc194039883883cdce9f6fe45f59b39471
  file: tiny-gpt2.vocab.json
special_tokens: {"<|endoftext|>": 799}
