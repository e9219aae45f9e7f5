topic: >-
  Decoding: what comes back, and what is lost.
cases:
  - name: spaces-before-punctuation
    rule: decode
    why: A decoder that tidies spaces alters the text. BERT's is meant to.
    text: "a , b ?"
    expect:
      bert-base-uncased: {decoded: "a, b?"}
      gpt2: {decoded: "a , b ?"}
      cl100k_base: {decoded: "a , b ?"}
      llama3: {decoded: "a , b ?"}
      t5: {decoded: "a , b ?"}
      mistral-v1: {decoded: "a , b ?"}
  - name: spaces-inside-contractions
    rule: decode
    why: The same tidying joins contractions.
    text: "do n't , it 's"
    expect:
      bert-base-uncased: {decoded: "do n ' t, it ' s"}
      gpt2: {decoded: "do n't , it 's"}
      llama3: {decoded: "do n't , it 's"}
  - name: an-id-at-a-time
    rule: streaming
    why: Decoding each id alone loses the spaces of a model that strips its prefix space.
    text: "red fox runs"
    expect:
      t5: {decoded: "red fox runs"}
      mistral-v1: {decoded: "red fox runs"}
      xlm-roberta: {decoded: "red fox runs"}
      bert-base-uncased: {decoded: "red fox runs"}
  - name: character-across-tokens
    rule: streaming
    why: Tokens end inside these characters, so a stream must hold bytes back.
    text: "🦜 ꙮ"
    expect:
      gpt2: {ids: [8582, 99, 250, 220, 166, 247, 106], decoded: "🦜 ꙮ"}
      mistral-v1: {ids: [28705, 243, 162, 169, 159, 28705, 237, 156, 177], decoded: "🦜 ꙮ"}
      cl100k_base: {decoded: "🦜 ꙮ"}
  - name: thai-with-marks
    rule: terms
    why: A port that walks graphemes or UTF-16 units, and not code points, cuts Thai differently.
    text: "น\u0E49ำท\u0E35\u0E48น\u0E35\u0E48"
    expect:
      o200k_base: {ids: [86490, 12144, 182260], decoded: "น\u0E49ำท\u0E35\u0E48น\u0E35\u0E48"}
      mistral-v1:
        ids: [28705, 29178, 29318, 30032, 29548, 29560, 29296, 29178, 29560, 29296]
        decoded: "น\u0E49ำท\u0E35\u0E48น\u0E35\u0E48"
      xlm-roberta: {ids: [65682, 34435]}
  - name: line-endings
    rule: decode
    why: Nothing on the way may translate line endings.
    text: "a\r\nb\rc\n"
    expect:
      gpt2: {decoded: "a\r\nb\rc\n"}
      cl100k_base: {decoded: "a\r\nb\rc\n"}
      mistral-v1: {decoded: "a\r\nb\rc\n"}
  - name: edges
    rule: decode
    why: Nothing on the way may strip the text.
    text: "\t a \n"
    expect:
      t5: {decoded: "a"}
      gpt2: {decoded: "\t a \n"}
      cl100k_base: {decoded: "\t a \n"}
      mistral-v1: {decoded: "\t a \n"}
  - name: leading-byte-order-mark
    rule: bytes-to-text
    why: JavaScript's TextDecoder drops a leading U+FEFF unless told not to.
    text: "\uFEFFa"
    expect:
      gpt2: {ids: [171, 119, 123, 64], decoded: "\uFEFFa"}
      cl100k_base: {decoded: "\uFEFFa"}
  - name: replacement-character
    rule: bytes-to-text
    why: A real U+FFFD is text, not a sign of broken bytes.
    text: "a\uFFFDb"
    expect:
      gpt2: {decoded: "a\uFFFDb"}
      cl100k_base: {decoded: "a\uFFFDb"}
      mistral-v1: {decoded: "a\uFFFDb"}
  - name: display-characters-as-text
    rule: display-characters
    why: Text that looks like the display alphabet is encoded as its own bytes.
    text: "Ġa Ċ"
    expect:
      gpt2: {ids: [128, 254, 64, 34754, 232], decoded: "Ġa Ċ"}
  - name: borrowed-bytes
    rule: display-characters
    why: These bytes are at the edges of the ranges that borrow a display character.
    text: "\u007F\u00AD\u00A0"
    expect:
      gpt2: {ids: [221, 3907, 1849], decoded: "\u007F\u00AD\u00A0"}
  - name: right-to-left
    rule: decode
    why: Direction marks and right-to-left letters come back in their order.
    text: "\u05E9\u05DC\u05D5\u05DD \u0645\u0631\u062D\u0628\u0627\u200F"
    expect:
      gpt2: {decoded: "\u05E9\u05DC\u05D5\u05DD \u0645\u0631\u062D\u0628\u0627\u200F"}
      cl100k_base: {decoded: "\u05E9\u05DC\u05D5\u05DD \u0645\u0631\u062D\u0628\u0627\u200F"}
      mistral-v1: {decoded: "\u05E9\u05DC\u05D5\u05DD \u0645\u0631\u062D\u0628\u0627\u200F"}
  - name: decomposed-stays-decomposed
    rule: decode
    why: A spec without normalization returns the marks as typed. One with NFC does not.
    text: "re\u0301sume\u0301"
    expect:
      qwen3: {decoded: "résumé"}
      gpt2: {decoded: "re\u0301sume\u0301"}
      cl100k_base: {decoded: "re\u0301sume\u0301"}
  - name: continuation-mark-as-text
    rule: decode-steps
    why: Typed hashes are punctuation, and not a continuation.
    text: "a ##b"
    expect:
      bert-base-uncased: {ids: [1037, 1001, 1001, 1038], decoded: "a # # b"}
