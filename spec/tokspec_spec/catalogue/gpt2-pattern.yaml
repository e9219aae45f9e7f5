tokspec: 1
name: gpt2-pattern
description: GPT-2's split alone, as published. It needs no vocabulary.
dialect: oniguruma
unicode: {version: "16.0"}
split:
  - pattern: '{contractions}| ?\p{L}+| ?{digits}| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+'
    contractions: {list: ["'s", "'t", "'re", "'ve", "'m", "'ll", "'d"]}
    unmatched: drop
