tokspec: 1
name: o200k_base
description: OpenAI's encoding for GPT-4o.
authority: {engine: tiktoken, version: 0.14.0}
dialect: fancy-regex
unicode: {version: "16.0"}
split:
  - pattern: '[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+{contractions}?|[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*{contractions}?|{digits}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+'
    contractions: {list: ["'s", "'t", "'re", "'ve", "'m", "'ll", "'d"], case_fold: true}
    digit_group: 3
    unmatched: drop
model: {kind: bpe, units: bytes, whole_piece_lookup: true}
vocabulary:
  format: tiktoken
  sha256: 446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d
  size: 3613922
  from: ["https://openaipublic.blob.core.windows.net/encodings/o200k_base.tiktoken"]
special_tokens: {"<|endoftext|>": 199999, "<|endofprompt|>": 200018}
