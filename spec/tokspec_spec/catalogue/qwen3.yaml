tokspec: 1
name: qwen3
description: Alibaba's Qwen3.
authority: {engine: tokenizers, version: 0.23.3}
dialect: oniguruma
unicode: {version: "16.0"}
normalize:
  - {form: NFC, unicode: {version: "9.0"}}
split:
  - pattern: '{contractions}|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+'
    contractions: {list: ["'s", "'t", "'re", "'ve", "'m", "'ll", "'d"], case_fold: true}
    unmatched: drop
model: {kind: bpe, units: bytes, merge_order: list}
vocabulary:
  format: tokenizer-json
  sha256: aeb13307a71acd8fe81861d94ad54ab689df773318809eed3cbe794b4492dae4
  size: 11422654
  from: ["hf:Qwen/Qwen3-4B/tokenizer.json", "hf:Qwen/Qwen3-0.6B/tokenizer.json@c1899de289a04d12100db370d81485cdf75e47ca"]
decode: {added_tokens: as-tokens}
special_tokens:
  "<|endoftext|>": 151643
  "<|im_start|>": 151644
  "<|im_end|>": 151645
  "<|object_ref_start|>": 151646
  "<|object_ref_end|>": 151647
  "<|box_start|>": 151648
  "<|box_end|>": 151649
  "<|quad_start|>": 151650
  "<|quad_end|>": 151651
  "<|vision_start|>": 151652
  "<|vision_end|>": 151653
  "<|vision_pad|>": 151654
  "<|image_pad|>": 151655
  "<|video_pad|>": 151656
added_tokens:
  "<tool_call>": 151657
  "</tool_call>": 151658
  "<|fim_prefix|>": 151659
  "<|fim_middle|>": 151660
  "<|fim_suffix|>": 151661
  "<|fim_pad|>": 151662
  "<|repo_name|>": 151663
  "<|file_sep|>": 151664
  "<tool_response>": 151665
  "</tool_response>": 151666
  "<think>": 151667
  "</think>": 151668
