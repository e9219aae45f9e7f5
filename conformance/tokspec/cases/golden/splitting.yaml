topic: Cutting by pattern, and the rules that it is measured against.
cases:
  - name: the-sentence
    rule: matching
    why: One ordinary sentence shows what each part of GPT-2's pattern is for.
    text: "Dr. Alvarez didn't expect the low-cost re-analysis."
    expect:
      gpt2-pattern:
        pieces: ["Dr", ".", " Alvarez", " didn", "'t", " expect", " the", " low", "-", "cost", " re", "-", "analysis", "."]
      gpt2:
        pieces: ["Dr", ".", " Alvarez", " didn", "'t", " expect", " the", " low", "-", "cost", " re", "-", "analysis", "."]
        ids: [6187, 13, 36952, 1422, 470, 1607, 262, 1877, 12, 15805, 302, 12, 20930, 13]
      gpt2-no-optional-spaces:
        pieces: ["Dr", ".", " ", "Alvarez", " ", "didn", "'t", " ", "expect", " ", "the", " ", "low", "-", "cost", " ", "re", "-", "analysis", "."]
      gpt2-no-contractions:
        pieces: ["Dr", ".", " Alvarez", " didn", "'", "t", " expect", " the", " low", "-", "cost", " re", "-", "analysis", "."]
      spaces: {pieces: ["Dr.", "Alvarez", "didn't", "expect", "the", "low-cost", "re-analysis."]}
      unicode-words: {pieces: ["Dr", "Alvarez", "didn't", "expect", "the", "low", "cost", "re", "analysis"]}
      cl100k_base: {ids: [9023, 13, 77815, 3287, 956, 1755, 279, 3428, 41238, 312, 56536, 13]}
      o200k_base: {ids: [5822, 13, 165898, 9289, 2665, 290, 4465, 50429, 322, 137285, 13]}
      llama3: {ids: [9023, 13, 77815, 3287, 956, 1755, 279, 3428, 41238, 312, 56536, 13]}
      qwen3: {ids: [8847, 13, 76715, 3207, 944, 1720, 279, 3347, 40138, 312, 55436, 13]}
      deepseek-v3: {ids: [12528, 16, 97793, 4002, 1664, 4765, 270, 3157, 43537, 322, 34308, 16]}
      tekken: {ids: [16236, 1046, 123979, 4814, 2405, 4209, 1278, 4253, 68914, 1344, 37246, 1046]}
      smollm2: {ids: [6502, 30, 1065, 102, 37270, 3683, 982, 1959, 260, 1642, 29, 11386, 298, 29, 14975, 30]}
      t5: {ids: [707, 5, 901, 4331, 457, 737, 31, 17, 1672, 8, 731, 18, 11290, 3, 60, 18, 27557, 5]}
      mistral-v1:
        ids: [2985, 28723, 976, 5869, 28764, 1539, 28742, 28707, 1675, 272, 2859, 28733, 14174, 312, 28733,
          23206, 28723]
      bert-base-uncased:
        ids: [2852, 1012, 16309, 2134, 1005, 1056, 5987, 1996, 2659, 1011, 3465, 2128, 1011, 4106, 1012]
      xlm-roberta:
        ids: [1773, 5, 145185, 1255, 15935, 25, 18, 41206, 70, 27226, 9, 587, 271, 456, 9, 174976, 164, 5]
  - name: empty-text
    rule: split
    why: No text has no pieces and no ids, not even a prefix space.
    text: ""
    expect:
      gpt2-pattern: {pieces: []}
      gpt2: {ids: []}
      t5: {ids: []}
      mistral-v1: {ids: []}
      xlm-roberta: {ids: []}
  - name: underscore-is-punctuation
    rule: properties
    why: Writing the last class as [^\s\w] leaves the underscore in no piece, and so loses text.
    text: "re-analysis_2019.csv"
    expect:
      gpt2-pattern: {pieces: ["re", "-", "analysis", "_", "2019", ".", "csv"]}
      gpt2: {ids: [260, 12, 20930, 62, 23344, 13, 40664], decoded: "re-analysis_2019.csv"}
  - name: underscores-alone
    rule: properties
    why: Code is full of underscores, which \w counts as letters and \p{L} does not.
    text: "__init__"
    expect:
      gpt2-pattern: {pieces: ["__", "init", "__"]}
      cl100k_base: {pieces: ["__", "init", "__"]}
  - name: fraction-after-digit
    rule: properties
    why: A fraction is a number to \p{N}, but not a digit to \d.
    text: "1½"
    expect:
      gpt2-pattern: {pieces: ["1½"]}
      gpt2: {ids: [16, 23141]}
  - name: roman-numeral-after-letter
    rule: properties
    why: >-
      [^\W\d_] takes a Roman numeral for a letter.
    text: "aⅫ"
    expect:
      gpt2-pattern: {pieces: ["a", "Ⅻ"]}
  - name: superscript-after-letter
    rule: properties
    why: >-
      [^\W\d_] takes a superscript digit for a letter.
    text: "a²"
    expect:
      gpt2-pattern: {pieces: ["a", "²"]}
  - name: subscript-after-letter
    rule: properties
    why: >-
      [^\W\d_] takes a subscript digit for a letter.
    text: "x₂"
    expect:
      gpt2-pattern: {pieces: ["x", "₂"]}
  - name: roman-numeral-before-letter
    rule: properties
    why: The misreading of numbers also shows before a letter.
    text: "Ⅻa"
    expect:
      gpt2-pattern: {pieces: ["Ⅻ", "a"]}
  - name: roman-numeral-between-spaces
    rule: properties
    why: Between spaces a misread class changes no cut, so natural text hides the fault.
    text: "chapter Ⅻ of the agreement"
    expect:
      gpt2-pattern: {pieces: ["chapter", " Ⅻ", " of", " the", " agreement"]}
  - name: japanese-is-one-piece
    rule: properties
    why: A script without spaces is one run of letters, however many words it holds.
    text: "低コストの再分析"
    expect:
      gpt2-pattern: {pieces: ["低コストの再分析"]}
      unicode-words: {pieces: ["低", "コスト", "の", "再", "分", "析"]}
      gpt2: {ids: [19526, 236, 24679, 43302, 15474, 228, 235, 26344, 228, 162, 252, 238]}
  - name: camel-case
    rule: properties
    why: Some patterns cut where the case changes. A port that reuses an older pattern does not.
    text: "iPhone McCoy"
    expect:
      cl100k_base: {pieces: ["iPhone", " McCoy"]}
      o200k_base: {pieces: ["i", "Phone", " Mc", "Coy"], ids: [72, 7081, 7935, 146453]}
      tekken: {pieces: ["i", "Phone", " Mc", "Coy"], ids: [1105, 16742, 5303, 83772]}
  - name: camel-case-then-digits
    rule: properties
    why: Case and digit rules together tell the published patterns apart.
    text: "getName 98765"
    expect:
      gpt2-pattern: {pieces: ["getName", " 98765"]}
      llama3: {pieces: ["getName", " ", "987", "65"], ids: [14197, 220, 22207, 2397]}
      o200k_base: {pieces: ["get", "Name", " ", "987", "65"], ids: [522, 864, 220, 42391, 3898]}
      tekken:
        pieces: ["get", "Name", " ", "9", "8", "7", "6", "5"]
        ids: [1689, 2266, 1032, 1057, 1056, 1055, 1054, 1053]
  - name: capitals-then-word
    rule: repeats
    why: The run of capitals and the small letters after it are one match.
    text: "HTTPServer"
    expect:
      o200k_base: {pieces: ["HTTPServer"]}
  - name: hindi-word
    rule: properties
    why: Vowel signs are marks, not letters. Older patterns cut at each, and newer ones keep the word.
    text: "ह\u093F\u0902द\u0940"
    expect:
      gpt2-pattern: {pieces: ["ह", "\u093F\u0902", "द", "\u0940"]}
      cl100k_base: {pieces: ["ह", "\u093F\u0902", "द", "\u0940"]}
      o200k_base: {pieces: ["ह\u093F\u0902द\u0940"], ids: [1554, 11549, 25589]}
      gpt2: {ids: [11976, 117, 11976, 123, 11976, 224, 11976, 99, 24231, 222]}
  - name: mark-inside-word
    rule: properties
    why: llama.cpp leaves marks out of o200k_base's words, and gives 1016 785.
    text: "क\u093F"
    expect:
      o200k_base: {pieces: ["क\u093F"], ids: [25625]}
  - name: tilde-is-a-symbol
    rule: properties
    why: llama.cpp leaves ~ out of \p{S}, and gives 223 96.
    text: " ~"
    expect:
      deepseek-v3: {pieces: [" ~"], ids: [6883]}
  - name: ascii-symbols
    rule: properties
    why: These are symbols, not punctuation. A hand-written class often misses one.
    text: "a $ + < = > ^ ` b"
    expect:
      deepseek-v3:
        pieces: ["a", " $", " +", " <", " =", " >", " ^", " `", " b"]
        ids: [67, 957, 940, 818, 438, 1955, 8869, 3608, 291]
      bert-base-uncased: {pieces: ["a", "$", "+", "<", "=", ">", "^", "`", "b"]}
  - name: punctuation-leads-a-word
    rule: matching
    why: Newer patterns let one mark, and not only a space, start a word.
    text: "foo.bar(baz)"
    expect:
      gpt2-pattern: {pieces: ["foo", ".", "bar", "(", "baz", ")"]}
      cl100k_base: {pieces: ["foo", ".bar", "(baz", ")"]}
  - name: slash-after-line-break
    rule: matching
    why: The shortest text that needs the / in o200k_base's pattern.
    text: "!\n/"
    expect:
      o200k_base: {pieces: ["!\n/"], ids: [4175, 14]}
      cl100k_base: {pieces: ["!\n", "/"]}
  - name: three-patterns-in-turn
    rule: split
    why: Each step cuts the pieces of the step before. One joined pattern cuts differently.
    text: "abc低コスト1234x"
    expect:
      deepseek-v3: {pieces: ["abc", "低コスト", "123", "4", "x"], ids: [32372, 2467, 14925, 24552, 6895, 22, 90]}
  - name: step-sees-only-its-piece
    rule: split
    why: The digit is cut off first, so the spaces end their piece and stay together.
    text: "a  1"
    expect:
      smollm2: {pieces: ["a", "  ", "1"], ids: [81, 256, 33]}
      gpt2-pattern: {pieces: ["a", " ", " 1"]}
  - name: emoji-sequence
    rule: properties
    why: Joiners and emoji are neither letters nor spaces, so they stay with punctuation.
    text: "ok 👨\u200D👩\u200D👧!"
    expect:
      gpt2-pattern: {pieces: ["ok", " 👨\u200D👩\u200D👧!"]}
  - name: control-characters
    rule: properties
    why: A NUL ends a C string, and must not end the text.
    text: "a\u0000\u0001b"
    expect:
      gpt2-pattern: {pieces: ["a", "\u0000\u0001", "b"]}
      gpt2: {ids: [64, 188, 189, 65]}
      t5: {ids: [3, 9, 2, 115]}
      mistral-v1: {ids: [264, 3, 29534, 28726]}
      bert-base-uncased: {ids: [11113]}
