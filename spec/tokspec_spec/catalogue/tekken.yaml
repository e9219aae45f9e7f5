tokspec: 1
name: tekken
description: Mistral's Tekken, as in Mistral NeMo.
authority: {engine: tiktoken, version: 0.14.0}
dialect: fancy-regex
unicode: {version: "16.0"}
split:
  - pattern: '[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+|[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+'
    unmatched: drop
model: {kind: bpe, units: bytes, whole_piece_lookup: true}
vocabulary:
  format: tekken
  sha256: eccd1665d2e477697c33cb7f0daa6f6dfefc57a0a6bceb66d4be52952f827516
  size: 14801223
  from: ["hf:mistralai/Mistral-Nemo-Instruct-2407/tekken.json@04d8a90549d23fc6bd7f642064003592df51e9b3"]
frame: {before: [1]}
special_tokens:
  "<unk>": 0
  "<s>": 1
  "</s>": 2
  "[INST]": 3
  "[/INST]": 4
  "[AVAILABLE_TOOLS]": 5
  "[/AVAILABLE_TOOLS]": 6
  "[TOOL_RESULTS]": 7
  "[/TOOL_RESULTS]": 8
  "[TOOL_CALLS]": 9
  "[IMG]": 10
  "<pad>": 11
  "[IMG_BREAK]": 12
  "[IMG_END]": 13
  "[PREFIX]": 14
  "[MIDDLE]": 15
  "[SUFFIX]": 16
  "[SYSTEM_PROMPT]": 17
  "[/SYSTEM_PROMPT]": 18
  "[TOOL_CONTENT]": 19
  "<SPECIAL_{n}>": {id: 20, numbers: [20, 999]}
