tokspec: 1
name: gpt2
description: OpenAI's GPT-2, also known as r50k_base.
extends: gpt2-pattern
authority: {engine: tokenizers, version: 0.23.3}
model: {kind: bpe, units: bytes, merge_order: list}
vocabulary:
  format: tokenizer-json
  sha256: 8414cab924d8b9b33013f0d221c5862f365ee9be39c5c2bfae8a5a9e970478a6
  size: 1355256
  from: ["hf:openai-community/gpt2/tokenizer.json"]
special_tokens: {"<|endoftext|>": 50256}
