tokspec: 1
name: subword-nmt-separate
description: Sennrich's BPE, with </w> as a symbol of its own. Loses spacing and unknown characters.
extends: subword-nmt
model: {end_of_word_alone: true}
vocabulary:
  format: tokspec-json
  sha256: d55f4396cfca1ebdde40b236929112208b9d5546dc8dd865993846dbbbde1f48
  file: subword-nmt-separate.vocab.json
