tokspec: 1
name: deepseek-v3
description: DeepSeek-V3, which cuts text with three patterns in turn.
authority: {engine: tokenizers, version: 0.23.3}
dialect: oniguruma
unicode: {version: "16.0"}
split:
  - {pattern: '{digits}', digit_group: 3}
  - pattern: "[一-龥\u3040-ゟ゠-ヿ]+"
  - pattern: '[!"#$%&''()*+,\-./:;<=>?@\[\\\]^_`{|}~][A-Za-z]+|[^\r\n\p{L}\p{P}\p{S}]?[\p{L}\p{M}]+| ?[\p{P}\p{S}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+'
model: {kind: bpe, units: bytes, merge_order: list}
vocabulary:
  format: tokenizer-json
  sha256: 621ac2e32d0dba658404412318818aaa8ce8cda492e59830109d8da6b517fb41
  size: 7847652
  from: ["hf:deepseek-ai/DeepSeek-V3/tokenizer.json@e815299b0bcbac849fa540c768ef21845365c9eb"]
decode: {added_tokens: as-tokens}
special_tokens:
  "<｜begin▁of▁sentence｜>": 0
  "<｜end▁of▁sentence｜>": 1
  "<｜▁pad▁｜>": 2
  "<｜place▁holder▁no▁{n}｜>": {id: 128000, numbers: [0, 799]}
  "<|EOT|>": {id: 128805, normalized: true}
added_tokens:
  "<｜fim▁hole｜>": {id: 128800, normalized: true}
  "<｜fim▁begin｜>": {id: 128801, normalized: true}
  "<｜fim▁end｜>": {id: 128802, normalized: true}
  "<｜User｜>": {id: 128803, normalized: true}
  "<｜Assistant｜>": {id: 128804, normalized: true}
  "<｜tool▁calls▁begin｜>": {id: 128806, normalized: true}
  "<｜tool▁calls▁end｜>": {id: 128807, normalized: true}
  "<｜tool▁call▁begin｜>": {id: 128808, normalized: true}
  "<｜tool▁call▁end｜>": {id: 128809, normalized: true}
  "<｜tool▁outputs▁begin｜>": {id: 128810, normalized: true}
  "<｜tool▁outputs▁end｜>": {id: 128811, normalized: true}
  "<｜tool▁output▁begin｜>": {id: 128812, normalized: true}
  "<｜tool▁output▁end｜>": {id: 128813, normalized: true}
  "<｜tool▁sep｜>": {id: 128814, normalized: true}
