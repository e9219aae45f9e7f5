tokspec: 1
name: gpt2-no-contractions
description: GPT-2's split without its contraction branches.
extends: gpt2-pattern
split:
  0: {contractions: {list: []}}
