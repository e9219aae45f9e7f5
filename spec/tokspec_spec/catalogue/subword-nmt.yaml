tokspec: 1
name: subword-nmt
description: Sennrich's BPE, with </w> fused to a word's last character. Loses spacing and unknown characters.
unicode: {version: "16.0"}
split:
  - {pattern: '[^ \r\n]+', unmatched: drop}
model: {kind: bpe, merge_order: list, end_of_word: "</w>", unknown: 0}
fit: {ties: greatest-strings, white_space: subword-nmt}
vocabulary:
  format: tokspec-json
  sha256: 6001e31da8cd9ac4906157beee31916779dd1a71a15671426eae2f6b8a3b9063
  file: subword-nmt.vocab.json
decode:
  steps:
    - {replace: '</w>$', with: " "}
    - {replace: ' $', tokens: last}
