topic: BPE with an end-of-word mark. Ids are the table's for the symbols that subword-nmt 0.3.8 gives.
cases:
  - name: word-end-is-another-symbol
    rule: bpe
    why: "`the` at a word's end and `the` inside a word are different tokens."
    text: the theme
    expect:
      subword-nmt: {pieces: [the, theme], ids: [458, 479, 129, 115], decoded: the theme}
      subword-nmt-separate: {decoded: the theme}
  - name: overlapping-pairs
    rule: bpe
    why: A run merges from the left, and its last character carries the mark.
    text: "00000 0"
    expect:
      subword-nmt: {ids: [459, 534, 30], decoded: "00000 0"}
  - name: unknown-word-end
    rule: unknown-input
    why: No word of the corpus ends in z. With a fused mark, the unknown entry loses the word boundary too.
    text: Dr. Alvarez didn't
    expect:
      subword-nmt: {decoded: "Dr. Alvare[UNK]didn't"}
      subword-nmt-separate: {decoded: Dr. Alvarez didn't}
  - name: unknown-character
    rule: unknown-input
    why: A separate mark keeps the word boundary that a fused one loses.
    text: a☃ a
    expect:
      subword-nmt: {decoded: "a[UNK]a"}
      subword-nmt-separate: {decoded: "a[UNK] a"}
  - name: spacing-is-lost
    rule: decode
    why: Any run of spaces and line breaks comes back as one space.
    text: " one  two\r\nthe\n"
    expect:
      subword-nmt: {pieces: [one, two, the], decoded: one two the}
      subword-nmt-separate: {decoded: one two the}
  - name: only-a-space-parts-words
    rule: split
    why: A tab and a no-break space are characters of a word.
    text: "a\tb\xa0c d"
    expect:
      subword-nmt: {pieces: ["a\tb\xa0c", d]}
  - name: literal-separator
    rule: bpe
    why: subword-nmt does not escape @@, so its output for this text reads back as one word. Ids keep the boundary.
    text: a@@ b
    expect:
      subword-nmt: {pieces: [a@@, b]}
      subword-nmt-separate: {decoded: a@@ b}
  - name: literal-mark
    rule: bpe
    why: The mark's own characters in a text do not end a word.
    text: the</w>re
    expect:
      subword-nmt: {ids: [479, 50, 27, 147, 54, 464], decoded: the</w>re}
