tokspec: 1
name: gpt2-no-lookahead
description: GPT-2's split with a run of spaces kept whole, so the next word loses its space.
extends: gpt2-pattern
split:
  0: {pattern: '{contractions}| ?\p{L}+| ?{digits}| ?[^\s\p{L}\p{N}]+|\s+'}
