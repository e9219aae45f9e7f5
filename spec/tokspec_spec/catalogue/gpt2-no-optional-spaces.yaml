tokspec: 1
name: gpt2-no-optional-spaces
description: GPT-2's split with each space a piece of its own.
extends: gpt2-pattern
split:
  0: {pattern: '{contractions}|\p{L}+|{digits}|[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+'}
