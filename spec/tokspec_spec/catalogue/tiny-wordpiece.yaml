tokspec: 1
name: tiny-wordpiece
description: Uncased BERT's method with a small embedded vocabulary.
unicode: {version: "16.0"}
normalize:
  - {replace: '[\p{Cc}\p{Cf}\p{Co}\x{FFFD}&&[^\t\n\r]]', unicode: {version: "8.0"}}
  - {replace: '[^\S ]', with: " "}
  - pad: '[\x{3400}-\x{4DBF}\x{4E00}-\x{9FFF}\x{F900}-\x{FAFF}\x{20000}-\x{2A6DF}\x{2A700}-\x{2B81F}\x{2B920}-\x{2CEAF}\x{2F800}-\x{2FA1F}]'
  - {form: NFD, unicode: {version: "9.0"}}
  - {replace: '\p{Mn}', unicode: {version: "8.0"}}
  - {lowercase: context-free, unicode: {version: "17.0"}}
split:
  - {pattern: '[^\s\p{P}$+<=>^`|~]+|\S', unmatched: drop, unicode: {version: "8.0"}}
model: {kind: wordpiece, unknown: 1}
vocabulary:
  format: tokspec-json
  sha256: 3aee9800df75051b549845fd87f7f1196a23a6f0be5be8c0243919c969dc6e20
  file: tiny-wordpiece.vocab.json
special_tokens: {"[PAD]": 0, "[UNK]": 1, "[CLS]": 2, "[SEP]": 3, "[MASK]": 4}
frame: {before: [2], after: [3]}
decode:
  steps:
    - continuation: "##"
