tokspec: 1
name: cl100k_base
description: OpenAI's encoding for GPT-3.5 and GPT-4.
authority: {engine: tiktoken, version: 0.14.0}
dialect: fancy-regex
unicode: {version: "16.0"}
split:
  - pattern: '{contractions}|[^\r\n\p{L}\p{N}]?+\p{L}++|{digits}+| ?[^\s\p{L}\p{N}]++[\r\n]*+|\s++$|\s*[\r\n]|\s+(?!\S)|\s'
    contractions: {list: ["'s", "'d", "'m", "'t", "'ll", "'ve", "'re"], case_fold: true}
    digit_group: 3
    unmatched: drop
model: {kind: bpe, units: bytes, whole_piece_lookup: true}
vocabulary:
  format: tiktoken
  sha256: 223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7
  size: 1681126
  from: ["https://openaipublic.blob.core.windows.net/encodings/cl100k_base.tiktoken"]
special_tokens:
  "<|endoftext|>": 100257
  "<|fim_prefix|>": 100258
  "<|fim_middle|>": 100259
  "<|fim_suffix|>": 100260
  "<|endofprompt|>": 100276
