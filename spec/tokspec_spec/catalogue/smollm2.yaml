tokspec: 1
name: smollm2
description: Hugging Face's SmolLM2.
authority: {engine: tokenizers, version: 0.23.3}
dialect: oniguruma
unicode: {version: "16.0"}
split:
  - {pattern: '{digits}', digit_group: 1, unicode: {version: "17.0"}}
  - pattern: '{contractions}| ?\p{L}+| ?{digits}| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+'
    contractions: {list: ["'s", "'t", "'re", "'ve", "'m", "'ll", "'d"]}
    unmatched: drop
model: {kind: bpe, units: bytes, merge_order: list, unknown: drop}
vocabulary:
  format: tokenizer-json
  sha256: 9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c
  size: 2104556
  from: ["hf:HuggingFaceTB/SmolLM2-135M-Instruct/tokenizer.json"]
decode: {added_tokens: as-tokens}
special_tokens:
  "<|endoftext|>": 0
  "<|im_start|>": 1
  "<|im_end|>": 2
  "<repo_name>": 3
  "<reponame>": 4
  "<file_sep>": 5
  "<filename>": 6
  "<gh_stars>": 7
  "<issue_start>": 8
  "<issue_comment>": 9
  "<issue_closed>": 10
  "<jupyter_start>": 11
  "<jupyter_text>": 12
  "<jupyter_code>": 13
  "<jupyter_output>": 14
  "<jupyter_script>": 15
  "<empty_output>": 16
