topic: >-
  White space: what counts as it, and where a run of it is cut.
cases:
  - name: doubled-spaces
    rule: matching
    why: The lookahead leaves a run's last space for the next word.
    text: "Dr.  Alvarez  didn't expect"
    expect:
      gpt2-pattern: {pieces: ["Dr", ".", " ", " Alvarez", " ", " didn", "'t", " expect"]}
      gpt2-no-lookahead: {pieces: ["Dr", ".", "  ", "Alvarez", "  ", "didn", "'t", " expect"]}
      gpt2: {ids: [6187, 13, 220, 36952, 220, 1422, 470, 1607]}
  - name: one-space
    rule: split
    why: >-
      With the next three cases: texts that differ only in spacing never get the same pieces from GPT-2's
      pattern.
    text: "one two"
    expect:
      gpt2-pattern: {pieces: ["one", " two"]}
      spaces: {pieces: ["one", "two"]}
      unicode-words: {pieces: ["one", "two"]}
  - name: two-spaces
    rule: split
    why: Rules that discard spacing cannot tell this from one space.
    text: "one  two"
    expect:
      gpt2-pattern: {pieces: ["one", " ", " two"]}
      spaces: {pieces: ["one", "two"]}
      unicode-words: {pieces: ["one", "two"]}
  - name: tab-for-a-space
    rule: split
    why: Only U+0020 joins the next word in GPT-2's pattern.
    text: "one\ttwo"
    expect:
      gpt2-pattern: {pieces: ["one", "\t", "two"]}
      cl100k_base: {pieces: ["one", "\ttwo"]}
  - name: line-break-for-a-space
    rule: split
    why: A line break never starts a word.
    text: "one\ntwo"
    expect:
      gpt2-pattern: {pieces: ["one", "\n", "two"]}
      cl100k_base: {pieces: ["one", "\n", "two"]}
  - name: trailing-spaces
    rule: matching
    why: At the end the lookahead passes, and the run stays whole.
    text: "end   "
    expect:
      gpt2-pattern: {pieces: ["end", "   "]}
  - name: only-spaces
    rule: character-maps
    why: A model that collapses spaces gives nothing here, not a prefix space.
    text: "   "
    expect:
      gpt2: {ids: [220, 220, 220]}
      t5: {ids: []}
      mistral-v1: {ids: [260]}
      bert-base-uncased: {ids: []}
  - name: indented-code
    rule: matching
    why: Line breaks join the punctuation before them in newer patterns.
    text: "if x:\n    y\r\n"
    expect:
      gpt2-pattern: {pieces: ["if", " x", ":", "\n   ", " y", "\r\n"]}
      cl100k_base: {pieces: ["if", " x", ":\n", "   ", " y", "\r\n"], ids: [333, 865, 512, 262, 379, 319]}
  - name: space-between-line-breaks
    rule: matching
    why: tokie's hand-written splitter cuts this, and gives 198 720 for llama3.
    text: "\n \n"
    expect:
      llama3: {pieces: ["\n \n"], ids: [27907]}
  - name: line-break-then-final-space
    rule: anchors
    why: >-
      The shortest text on which cl100k_base's first pattern, which llama3 keeps, differs from tiktoken's
      present one.
    text: "\n "
    expect:
      cl100k_base: {pieces: ["\n "]}
      llama3: {pieces: ["\n", " "]}
  - name: spaces-around-a-line-break
    rule: anchors
    why: Away from the end of the text $ fails, and the run is cut after its last line break.
    text: "a \n b"
    expect:
      cl100k_base: {pieces: ["a", " \n", " b"]}
  - name: next-line-is-space
    rule: class-escapes
    why: JavaScript's \s lacks U+0085, so its ports give 1587 227 64.
    text: " \u0085a"
    expect:
      gpt2-pattern: {pieces: [" ", "\u0085", "a"]}
      gpt2: {ids: [220, 126, 227, 64]}
  - name: byte-order-mark-is-not-space
    rule: class-escapes
    why: JavaScript's \s has U+FEFF.
    text: " \uFEFFa"
    expect:
      gpt2-pattern: {pieces: [" \uFEFF", "a"]}
      gpt2: {ids: [27332, 119, 123, 64]}
  - name: separators-are-not-space
    rule: class-escapes
    why: Python's re counts U+001C to U+001F as space.
    text: " \u001C\u001Fa"
    expect:
      gpt2-pattern: {pieces: [" \u001C\u001F", "a"]}
  - name: no-break-spaces
    rule: class-escapes
    why: An engine whose \s is ASCII joins the two as punctuation.
    text: "x\u00A0\u00A0y"
    expect:
      gpt2-pattern: {pieces: ["x", "\u00A0", "\u00A0", "y"]}
      llama3: {pieces: ["x", "\u00A0", "\u00A0y"], ids: [87, 4194, 4194, 88]}
      gpt2: {ids: [87, 1849, 1849, 88]}
  - name: every-white-space
    rule: class-escapes
    why: All 25 members of White_Space make one run.
    text: "a\t\n\u000B\u000C\r \u0085\u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u2028\u2029\u202F\u205F\u3000"
    expect:
      gpt2-pattern:
        pieces: ["a", "\t\n\u000B\u000C\r \u0085\u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u2028\u2029\u202F\u205F\u3000"]
  - name: zero-width-is-not-space
    rule: class-escapes
    why: U+200B and U+180E were spaces in old versions of Unicode, and are in some hand-written tables.
    text: " \u200B\u180Ea"
    expect:
      gpt2-pattern: {pieces: [" \u200B\u180E", "a"]}
