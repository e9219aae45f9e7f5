tokspec: 1
name: bert-base-uncased
description: Google's BERT for lower-cased English, as its tokenizer.json encodes.
authority: {engine: tokenizers, version: 0.23.3}
dialect: oniguruma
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
model: {kind: wordpiece, continuation_prefix: "##", max_characters: 100, unknown: 100}
vocabulary:
  format: tokenizer-json
  sha256: ce64fce797c24f68df90b40a3f74f579b336a493db14bd583fd520ea0d8c9a98
  size: 466062
  from: ["hf:google-bert/bert-base-uncased/tokenizer.json"]
frame: {before: [101], after: [102]}
decode:
  steps:
    - continuation: "##"
    - substitute:
        " .": "."
        " ?": "?"
        " !": "!"
        " ,": ","
        " ' ": "'"
        " n't": "n't"
        " 'm": "'m"
        " do not": " don't"
        " 's": "'s"
        " 've": "'ve"
        " 're": "'re"
special_tokens: {"[PAD]": 0, "[UNK]": 100, "[CLS]": 101, "[SEP]": 102, "[MASK]": 103}
