topic: Numbers, and the cap on a group of digits.
cases:
  - name: a-million
    rule: digit-groups
    why: Groups are counted from the left, not by thousands.
    text: "1000000"
    expect:
      gpt2-pattern: {pieces: ["1000000"]}
      gpt2-digit-cap: {pieces: ["100", "000", "0"]}
  - name: decimal-point
    rule: matching
    why: The point is not a number, so a decimal is three pieces.
    text: "3.14"
    expect:
      gpt2-pattern: {pieces: ["3", ".", "14"]}
  - name: possessive-cap
    rule: repeats
    why: Oniguruma reads {1,3}+ as a repeated group, so a tokenizer.json with this pattern loses the cap.
    text: "1234567"
    expect:
      cl100k_base: {pieces: ["123", "456", "7"], ids: [4513, 10961, 22]}
  - name: four-zeros
    rule: repeats
    why: The shortest text on which the two readings of {1,3}+ differ.
    text: "0000"
    expect:
      cl100k_base: {pieces: ["000", "0"]}
  - name: a-year
    rule: dialects
    why: The two readings of {1,3}+ give different ids for everyday text.
    text: "2000"
    expect:
      cl100k_base: {pieces: ["200", "0"], ids: [1049, 15]}
  - name: one-digit-repeated
    rule: digit-groups
    why: A port that falls back on GPT-2's pattern keeps the run whole, with its space.
    text: "sum 7777777"
    expect:
      gpt2-pattern: {pieces: ["sum", " 7777777"]}
      llama3: {pieces: ["sum", " ", "777", "777", "7"], ids: [1264, 220, 15831, 15831, 22]}
      qwen3:
        pieces: ["sum", " ", "7", "7", "7", "7", "7", "7", "7"]
        ids: [1242, 220, 22, 22, 22, 22, 22, 22, 22]
  - name: space-before-capped-digits
    rule: digit-groups
    why: The optional space does not count towards the cap.
    text: "in 12345"
    expect:
      gpt2-digit-cap: {pieces: ["in", " 123", "45"]}
  - name: other-scripts
    rule: digit-groups
    why: The cap counts characters, not bytes, and \p{N} is not only ASCII.
    text: "\u0661\u0662\u0663\u0664 １２３４"
    expect:
      cl100k_base: {pieces: ["\u0661\u0662\u0663", "\u0664", " ", "１２３", "４"]}
  - name: above-the-basic-plane
    rule: terms
    why: The cap counts code points. In UTF-16 each of these is two units.
    text: "𝟏𝟐𝟑𝟒"
    expect:
      cl100k_base:
        pieces: ["𝟏𝟐𝟑", "𝟒"]
        ids: [57352, 253, 237, 57352, 253, 238, 57352, 253, 239, 57352, 253, 240]
  - name: loader-replaces-the-pattern
    rule: pattern-steps
    why: A loader that puts its own pattern in place of the file's changes both the dot and the digits.
    text: "x.y 20481"
    expect:
      deepseek-v3: {pieces: ["x", ".y", " ", "204", "81"], ids: [90, 13662, 223, 11154, 5929]}
      smollm2:
        pieces: ["x", ".", "y", " ", "2", "0", "4", "8", "1"]
        ids: [104, 30, 105, 216, 34, 32, 36, 40, 33]
