tokspec: 1
name: gpt2-digit-cap
description: GPT-2's split with digits in groups of at most three.
extends: gpt2-pattern
split:
  0: {digit_group: 3}
