topic: The contraction list, and its case.
cases:
  - name: twas
    rule: contractions
    why: >-
      The list is tried first and needs no word before it, so it cuts into a word that starts with an
      apostrophe.
    text: "'twas cold"
    expect:
      gpt2-pattern: {pieces: ["'t", "was", " cold"]}
      gpt2-no-contractions: {pieces: ["'", "twas", " cold"]}
      cl100k_base: {pieces: ["'t", "was", " cold"]}
      o200k_base: {pieces: ["'twas", " cold"]}
      gpt2: {ids: [470, 9776, 4692]}
  - name: every-contraction
    rule: contractions
    why: A port that drops one entry of the list fails here.
    text: "it's can't we're I've I'm he'll she'd"
    expect:
      gpt2-pattern:
        pieces: ["it", "'s", " can", "'t", " we", "'re", " I", "'ve", " I", "'m", " he", "'ll", " she", "'d"]
      o200k_base: {pieces: ["it's", " can't", " we're", " I've", " I'm", " he'll", " she'd"]}
      gpt2: {ids: [270, 338, 460, 470, 356, 821, 314, 1053, 314, 1101, 339, 1183, 673, 1549]}
  - name: capital-s
    rule: contractions
    why: GPT-2's list is in small letters only.
    text: "IT'S"
    expect:
      gpt2-pattern: {pieces: ["IT", "'", "S"]}
      gpt2-case-folded: {pieces: ["IT", "'S"]}
  - name: curly-apostrophe
    rule: contractions
    why: The apostrophe that word processors type is not in the list.
    text: "didn’t"
    expect:
      gpt2-pattern: {pieces: ["didn", "’", "t"]}
  - name: yall
    rule: contractions
    why: An English contraction that is not listed is cut in three.
    text: "y'all"
    expect:
      gpt2-pattern: {pieces: ["y", "'", "all"]}
  - name: oclock
    rule: contractions
    why: An apostrophe inside a word is not a contraction.
    text: "o'clock"
    expect:
      gpt2-pattern: {pieces: ["o", "'", "clock"]}
  - name: french-elision
    rule: contractions
    why: The list is English, so French elision is cut in three.
    text: "l'analyse"
    expect:
      gpt2-pattern: {pieces: ["l", "'", "analyse"]}
  - name: french-elision-before-accent
    rule: contractions
    why: No entry matches an accented letter.
    text: "c'était"
    expect:
      gpt2-pattern: {pieces: ["c", "'", "était"]}
  - name: plural-possessive
    rule: contractions
    why: An apostrophe that ends a word stands alone.
    text: "the students' notes"
    expect:
      gpt2-pattern: {pieces: ["the", " students", "'", " notes"]}
  - name: sentence-in-capitals
    rule: case-folding
    why: Folding the list changes the number of pieces of shouted text.
    text: "THE DRIFT DIDN'T GO AWAY"
    expect:
      gpt2-pattern: {pieces: ["THE", " DRIFT", " DIDN", "'", "T", " GO", " AWAY"]}
      gpt2-case-folded: {pieces: ["THE", " DRIFT", " DIDN", "'T", " GO", " AWAY"]}
  - name: long-s
    rule: case-folding
    why: U+017F folds to s. A port that writes (?i) out as [sS] misses it.
    text: "a'ſa"
    expect:
      gpt2-pattern: {pieces: ["a", "'", "ſa"]}
      gpt2-case-folded: {pieces: ["a", "'ſ", "a"]}
      cl100k_base: {pieces: ["a", "'ſ", "a"], ids: [64, 6, 129, 123, 64]}
  - name: two-capitals
    rule: case-folding
    why: An engine without (?i:...) needs the group written out, and ports get that wrong.
    text: "YOU'RE"
    expect:
      cl100k_base: {pieces: ["YOU", "'RE"], ids: [57489, 95253]}
      o200k_base: {pieces: ["YOU'RE"]}
      gpt2-pattern: {pieces: ["YOU", "'", "RE"]}
      llama3: {ids: [57489, 95253]}
      qwen3: {ids: [56389, 94153]}
  - name: mixed-case
    rule: case-folding
    why: Each letter folds by itself. Listing 'll and 'LL is not enough.
    text: "we'lLx"
    expect:
      gpt2-case-folded: {pieces: ["we", "'lL", "x"]}
      llama3: {pieces: ["we", "'lL", "x"]}
  - name: after-a-tab
    rule: matching
    why: tokie's hand-written splitter misses this contraction, and gives 197 6 82.
    text: "\t's"
    expect:
      gpt2-pattern: {pieces: ["\t", "'s"]}
      gpt2: {ids: [197, 338]}
  - name: after-a-space
    rule: matching
    why: The match starts at the space, where the list does not apply, so the apostrophe goes with the space.
    text: "a 's"
    expect:
      gpt2-pattern: {pieces: ["a", " '", "s"]}
  - name: after-punctuation
    rule: matching
    why: The run of punctuation takes the apostrophe before the list is tried on it.
    text: "a.'s"
    expect:
      gpt2-pattern: {pieces: ["a", ".'", "s"]}
