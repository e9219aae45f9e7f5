topic: Special and added tokens, in each mode.
cases:
  - name: end-of-text-plain
    rule: modes
    why: Users' text must not be able to end a document.
    text: "a<|endoftext|>b"
    expect:
      gpt2: {ids: [64, 27, 91, 437, 1659, 5239, 91, 29, 65]}
      cl100k_base: {ids: [64, 27, 91, 8862, 728, 428, 91, 29, 65]}
      qwen3: {ids: [64, 27, 91, 8691, 723, 427, 91, 29, 65]}
  - name: end-of-text-special
    rule: modes
    why: When asked for, the token is one id.
    text: "a<|endoftext|>b"
    mode: special
    expect:
      gpt2: {ids: [64, 50256, 65], decoded: "a<|endoftext|>b"}
      cl100k_base: {ids: [64, 100257, 65], decoded: "a<|endoftext|>b"}
      o200k_base: {ids: [64, 199999, 65]}
      qwen3: {ids: [64, 151643, 65]}
      smollm2: {ids: [81, 0, 82]}
  - name: end-of-text-framed
    rule: frame
    why: These specs have no frame. A loader must not add a BOS.
    text: "a<|endoftext|>b"
    mode: framed
    expect:
      gpt2: {ids: [64, 50256, 65]}
      qwen3: {ids: [64, 151643, 65]}
      smollm2: {ids: [81, 0, 82]}
  - name: end-of-sentence-plain
    rule: token-kinds
    why: >-
      SentencePiece never finds a control token in text. In a tokenizer.json the same token can be an ordinary
      Unigram piece.
    text: "x</s>y"
    expect:
      t5: {ids: [3, 226, 2, 87, 7, 3155, 63]}
      mistral-v1: {ids: [1318, 700, 28713, 28767, 28724]}
      xlm-roberta: {ids: [1022, 2, 53]}
  - name: end-of-sentence-special
    rule: added-tokens
    why: The text after a token is encoded by itself, so it gets a prefix space.
    text: "x</s>y"
    mode: special
    expect:
      xlm-roberta: {ids: [1022, 2, 113]}
      tekken: {ids: [1120, 2, 1121]}
  - name: end-of-sentence-framed
    rule: frame
    why: The frame is added whatever the text holds.
    text: "x</s>y"
    mode: framed
    expect:
      xlm-roberta: {ids: [0, 1022, 2, 113, 2]}
  - name: full-width-end-of-sentence
    rule: token-kinds
    why: >-
      Normalization makes the token's text. t5's tokenizer.json then gives id 1, and SentencePiece does not.
    text: "＜/s＞"
    expect:
      t5: {ids: [3, 2, 87, 7, 3155]}
      xlm-roberta: {ids: [6, 2]}
  - name: spaces-around-a-mask
    rule: added-tokens
    why: Whether the spaces beside a token survive depends on its options.
    text: "a <mask> b"
    mode: special
    expect:
      xlm-roberta: {ids: [10, 250001, 876]}
  - name: frame
    rule: frame
    why: Each model expects its own ids around a text, and some expect none.
    text: "Hello"
    mode: framed
    expect:
      t5: {ids: [8774, 1]}
      mistral-v1: {ids: [1, 22557]}
      bert-base-uncased: {ids: [101, 7592, 102]}
      xlm-roberta: {ids: [0, 35378, 2]}
      deepseek-v3: {ids: [19923]}
  - name: frame-of-nothing
    rule: frame
    why: An empty text still gets its frame.
    text: ""
    mode: framed
    expect:
      t5: {ids: [1]}
      mistral-v1: {ids: [1]}
      bert-base-uncased: {ids: [101, 102]}
      xlm-roberta: {ids: [0, 2]}
  - name: frame-is-not-merged
    rule: frame
    why: A text that is already framed is framed again.
    text: "[CLS] hi [SEP]"
    mode: framed
    expect:
      bert-base-uncased: {ids: [101, 101, 7632, 102, 102]}
  - name: found-before-lowercasing
    rule: added-tokens
    why: Tokens are looked for in the text as it was typed.
    text: "[MASK] [mask]"
    mode: special
    expect:
      bert-base-uncased: {ids: [103, 1031, 7308, 1033]}
  - name: mask-plain
    rule: modes
    why: In plain mode a special token is brackets and a word.
    text: "[MASK]"
    expect:
      bert-base-uncased: {ids: [1031, 7308, 1033]}
  - name: added-token-plain
    rule: modes
    why: An added token that is not special matches in every mode.
    text: "<think>a</think>"
    expect:
      qwen3: {ids: [151667, 64, 151668], decoded: "<think>a</think>"}
  - name: added-and-special-plain
    rule: modes
    why: Plain mode finds one of these and not the other.
    text: "<|im_start|><think>"
    expect:
      qwen3: {ids: [27, 91, 318, 4906, 91, 29, 151667]}
  - name: added-and-special
    rule: modes
    why: Two tokens touch, with no empty text between them.
    text: "<|im_start|><think>"
    mode: special
    expect:
      qwen3: {ids: [151644, 151667]}
  - name: chat-turn
    rule: added-tokens
    why: The line breaks start a text of their own.
    text: "<|start_header_id|>user<|end_header_id|>\n\nHi<|eot_id|>"
    mode: special
    expect:
      llama3: {ids: [128006, 882, 128007, 271, 13347, 128009]}
  - name: token-ends-the-text-before-it
    rule: added-tokens
    why: The pattern sees the end of the text at the token, so the spaces stay together.
    text: "a  <|endoftext|>"
    mode: special
    expect:
      gpt2: {ids: [64, 220, 220, 50256]}
      cl100k_base: {ids: [64, 256, 100257]}
  - name: unfinished-token
    rule: added-tokens
    why: A false start must not hide the real token after it.
    text: "<|endoftext|<|endoftext|>"
    mode: special
    expect:
      gpt2: {ids: [27, 91, 437, 1659, 5239, 91, 50256]}
  - name: series
    rule: added-tokens
    why: The first and last of a numbered series.
    text: "<|reserved_special_token_5|><|reserved_special_token_250|>"
    mode: special
    expect:
      llama3: {ids: [128010, 128255]}
  - name: full-width-token
    rule: added-tokens
    why: These tokens are not ASCII, and must not be read as display characters when decoded.
    text: "<｜User｜>Hi<｜end▁of▁sentence｜>"
    mode: special
    expect:
      deepseek-v3: {ids: [128803, 23166, 1], decoded: "<｜User｜>Hi<｜end▁of▁sentence｜>"}
  - name: instruction-markers
    rule: vocabularies
    why: Tekken keeps its first 1,000 ids for special tokens, and shifts the ranks.
    text: "[INST]Hi[/INST]"
    mode: special
    expect:
      tekken: {ids: [3, 37133, 4]}
  - name: mark-after-a-token
    rule: added-tokens
    why: NFC would join the mark to the >, but the token is cut out first.
    text: "<think>\u0338"
    expect:
      qwen3: {ids: [151667, 136, 116]}
