topic: What a character is, and what a table of them loses. Ids are places in the sorted characters of tiny-corpus.txt, after [UNK].
cases:
  - name: sorted-table
    rule: lookup
    why: Ids follow code point order, after the unknown entry.
    text: "Dr. "
    expect:
      characters: {ids: [39, 85, 17, 3], decoded: "Dr. "}
  - name: unknown-character
    rule: unknown-input
    why: A table loses what its corpus lacked; code points lose nothing.
    text: a☃b
    expect:
      characters: {decoded: "a[UNK]b"}
      characters-graphemes: {decoded: "a[UNK]b"}
      code-points: {ids: [97, 9731, 98], decoded: a☃b}
  - name: each-unknown-counts
    rule: unknown-input
    why: SentencePiece fuses a run of unknowns into one id; a table does not.
    text: ☃☃
    expect:
      characters: {ids: [0, 0], decoded: "[UNK][UNK]"}
  - name: composed
    rule: lookup
    why: 4 code points and 5 bytes.
    text: "caf\xe9"
    expect:
      bytes: {ids: [99, 97, 102, 195, 169]}
      code-points: {ids: [99, 97, 102, 233]}
      characters: {decoded: "caf\xe9"}
      characters-graphemes: {pieces: [c, a, f, "\xe9"]}
      characters-normalized: {decoded: "caf\xe9"}
  - name: decomposed
    rule: form
    why: 5 code points and 6 bytes. The table has only the composed letter, so each unit loses something else.
    text: "cafe\u0301"
    expect:
      bytes: {ids: [99, 97, 102, 101, 204, 129], decoded: "cafe\u0301"}
      code-points: {ids: [99, 97, 102, 101, 769], decoded: "cafe\u0301"}
      characters: {decoded: "cafe[UNK]"}
      characters-graphemes: {pieces: [c, a, f, "e\u0301"], decoded: "caf[UNK]"}
      characters-normalized: {decoded: "caf\xe9"}
  - name: tinted-thumb
    rule: segments
    why: 2 code points and one cluster.
    text: "\U0001f44d\U0001f3fd"
    expect:
      code-points: {ids: [128077, 127997]}
      characters-graphemes: {pieces: ["\U0001f44d\U0001f3fd"], decoded: "\U0001f44d\U0001f3fd"}
  - name: family-of-three
    rule: segments
    why: 5 code points and one cluster.
    text: "\U0001f468\u200d\U0001f469\u200d\U0001f467"
    expect:
      code-points: {ids: [128104, 8205, 128105, 8205, 128103]}
      characters-graphemes: {pieces: ["\U0001f468\u200d\U0001f469\u200d\U0001f467"], ids: [0]}
  - name: welsh-flag
    rule: segments
    why: 7 code points and one cluster.
    text: "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
    expect:
      code-points: {ids: [127988, 917607, 917602, 917623, 917612, 917619, 917631]}
      characters-graphemes:
        pieces: ["\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"]
        ids: [0]
  - name: crlf-is-one-cluster
    rule: segments
    why: A table that knows LF does not know CRLF.
    text: "a\r\n"
    expect:
      characters-graphemes: {pieces: [a, "\r\n"], decoded: "a[UNK]"}
  - name: words-of-a-sentence
    rule: segments
    why: The rules that discard spacing keep a contraction whole.
    text: Dr. Alvarez didn't expect the low-cost re-analysis.
    expect:
      spaces: {pieces: [Dr., Alvarez, "didn't", expect, the, low-cost, re-analysis.]}
      unicode-words: {pieces: [Dr, Alvarez, "didn't", expect, the, low, cost, re, analysis]}
  - name: words-without-spaces
    rule: segments
    why: Unicode's rule joins katakana, and no other Japanese script.
    text: 低コストの再分析
    expect:
      spaces: {pieces: [低コストの再分析]}
      unicode-words: {pieces: [低, コスト, の, 再, 分, 析]}
  - name: doubled-space
    rule: split
    why: A table keeps the spacing that the rules discard.
    text: one  two
    expect:
      characters: {decoded: one  two}
      spaces: {pieces: [one, two]}
      unicode-words: {pieces: [one, two]}
