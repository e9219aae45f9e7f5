topic: Characters that show which version of Unicode a stage reads.
cases:
  - name: letter-new-in-15
    rule: unicode-versions
    why: A Kawi letter, from 15.0. Older tables join it to the apostrophe.
    text: "\U00011F04's"
    expect:
      gpt2-pattern: {pieces: ["\U00011F04", "'s"]}
      gpt2: {ids: [172, 239, 120, 226, 338]}
  - name: letter-new-in-15-1
    rule: unicode-versions
    why: An ideograph from 15.1, which Python 3.12 does not know and 3.13 does.
    text: "\U0002EBF0's"
    expect:
      gpt2-pattern: {pieces: ["\U0002EBF0", "'s"]}
  - name: letter-new-in-16
    rule: unicode-versions
    why: tiktoken 0.7, tokenizers 0.15 and llama.cpp do not know this letter, and end with 6 82.
    text: "\u1C89's"
    expect:
      gpt2-pattern: {pieces: ["\u1C89", "'s"]}
      gpt2: {ids: [157, 110, 231, 338]}
  - name: letter-new-in-17
    rule: unicode-versions
    why: At 16.0 this is unassigned. tokie, gigatoken and js-tiktoken read a letter, and end with 1549.
    text: "\u088F'd"
    expect:
      gpt2-pattern: {pieces: ["\u088F'", "d"]}
      gpt2: {ids: [156, 95, 237, 6, 67]}
  - name: capital-new-in-16
    rule: unicode-versions
    why: Older tables join this letter to the dot.
    text: "\uA7CB.a"
    expect:
      llama3: {pieces: ["\uA7CB", ".a"], ids: [166, 253, 233, 5973]}
      gpt2-pattern: {pieces: ["\uA7CB", ".", "a"]}
  - name: digit-new-in-16
    rule: unicode-versions
    why: A Garay digit, from 16.0, continues a number.
    text: "1\U00010D40"
    expect:
      gpt2-pattern: {pieces: ["1\U00010D40"]}
  - name: recent-emoji
    rule: unicode-versions
    why: An emoji from 16.0 is a symbol. Older tables leave it outside \p{S}, so the space is cut off.
    text: "so \U0001FAE9"
    expect:
      deepseek-v3: {pieces: ["so", " \U0001FAE9"], ids: [821, 7351, 107, 105]}
  - name: number-tables
    rule: unicode-versions
    why: tokenizers 1.0.1 has other number tables than 0.23.3, and ends with 506.
    text: "\U0001246F's"
    expect:
      smollm2: {ids: [187, 236, 235, 124, 23, 99]}
  - name: punctuation-tables
    rule: unicode-versions
    why: U+2E43 is punctuation from 9.0. tokenizers 0.23.3 reads 8.0 here, and 1.0.1 gives 1037 100 1038.
    text: "a\u2E43b"
    expect:
      bert-base-uncased: {pieces: ["a\u2E43b"], ids: [100]}
  - name: category-changed
    rule: unicode-versions
    why: U+166D went from Po to So, so a character's age alone does not give an old table.
    text: "a\u166Db"
    expect:
      bert-base-uncased: {pieces: ["a", "\u166D", "b"], ids: [1037, 100, 1038]}
  - name: normalization-tables
    rule: form
    why: >-
      U+09FE has a combining class from 11.0. tokenizers 0.23.3 reads 9.0 here, and 1.0.1 swaps the two marks.
    text: "\u09FE\u0323"
    expect:
      qwen3: {ids: [26927, 122, 136, 96]}
  - name: lowercase-tables
    rule: lowercase
    why: Georgian capitals came in 11.0. Lowercasing reads a newer table than the steps before it.
    text: "\u1C90"
    expect:
      bert-base-uncased: {pieces: ["ა"], ids: [1438]}
  - name: last-code-point
    rule: unicode-versions
    why: A noncharacter is text, and is in no class but the negated ones.
    text: "a\U0010FFFFb"
    expect:
      gpt2-pattern: {pieces: ["a", "\U0010FFFF", "b"]}
      gpt2: {ids: [64, 176, 237, 123, 123, 65]}
