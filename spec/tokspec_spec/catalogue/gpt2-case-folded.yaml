tokspec: 1
name: gpt2-case-folded
description: GPT-2's split with contractions matched in any case.
extends: gpt2-pattern
split:
  0: {contractions: {case_fold: true}}
