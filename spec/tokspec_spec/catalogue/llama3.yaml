tokspec: 1
name: llama3
description: Meta's Llama 3, as tiktoken runs its ranks.
authority: {engine: tiktoken, version: 0.14.0}
dialect: fancy-regex
unicode: {version: "16.0"}
split:
  - pattern: '{contractions}|[^\r\n\p{L}\p{N}]?\p{L}+|{digits}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+'
    contractions: {list: ["'s", "'t", "'re", "'ve", "'m", "'ll", "'d"], case_fold: true}
    digit_group: 3
    unmatched: drop
model: {kind: bpe, units: bytes, whole_piece_lookup: true}
vocabulary:
  format: tiktoken
  sha256: 82e9d31979e92ab929cd544440f129d9ecd797b69e327f80f17e1c50d5551b55
  size: 2183982
  from: ["hf:meta-llama/Meta-Llama-3-8B/original/tokenizer.model"]
published:
  - format: tokenizer-json
    sha256: c05a3c2174e9edd5be19dc5a0748c42a9037bec2811ce062728bfd71f8702d78
    size: 9084490
    from:
      - "hf:meta-llama/Meta-Llama-3-8B/tokenizer.json@refs/pr/35"
      - "hf:meta-llama/Meta-Llama-Guard-2-8B/tokenizer.json@7d257f3c1a0ec6ed99b2cb715027149dfb9784ef"
# There is no frame: neither file adds one. Meta's callers put <|begin_of_text|> first themselves.
special_tokens:
  "<|begin_of_text|>": 128000
  "<|end_of_text|>": 128001
  "<|reserved_special_token_0|>": 128002
  "<|reserved_special_token_1|>": 128003
  "<|reserved_special_token_2|>": 128004
  "<|reserved_special_token_3|>": 128005
  "<|start_header_id|>": 128006
  "<|end_header_id|>": 128007
  "<|reserved_special_token_4|>": 128008
  "<|eot_id|>": 128009
  "<|reserved_special_token_{n}|>": {id: 128010, numbers: [5, 250]}
