topic: >-
  Rewriting before the split: forms, case, cleaning and character maps.
cases:
  - name: combining-acute
    rule: form
    why: llama.cpp skips qwen3's NFC, and gives 68 53839.
    text: "e\u0301"
    expect:
      qwen3: {pieces: ["é"], ids: [963]}
      gpt2: {ids: [68, 136, 223]}
  - name: combining-tilde
    rule: form
    why: Without NFC the mark also cuts the word.
    text: "pin\u0303a"
    expect:
      qwen3: {pieces: ["piña"], ids: [2493, 18324]}
      gpt2-pattern: {pieces: ["pin", "\u0303", "a"]}
      t5: {ids: [2816, 2, 9]}
      bert-base-uncased: {ids: [9231, 2050]}
  - name: decomposed-hangul
    rule: form
    why: Hangul composes by arithmetic, which a port that only reads the tables misses.
    text: "\u1112\u1161\u11AB\u1100\u1173\u11AF"
    expect:
      qwen3: {pieces: ["한글"], ids: [23573, 83291]}
      xlm-roberta: {ids: [6, 184543, 246073, 246967, 244134, 188864, 247067]}
  - name: composed-hangul
    rule: form
    why: BERT's NFD takes syllables apart, and its vocabulary holds the parts.
    text: "한국"
    expect:
      bert-base-uncased: {ids: [1469, 30006, 30021, 29991, 30014, 30020]}
  - name: marks-are-reordered
    rule: form
    why: Marks are sorted by combining class before they compose.
    text: "a\u0301\u0323"
    expect:
      qwen3: {pieces: ["ạ", "\u0301"], ids: [20229, 53839]}
  - name: singleton
    rule: form
    why: The angstrom sign has no mark, and still changes under NFC.
    text: "\u212B"
    expect:
      qwen3: {pieces: ["Å"], ids: [144044]}
  - name: compatibility-forms
    rule: character-maps
    why: NFC keeps these, and SentencePiece's map replaces them.
    text: "ﬁ①Ａ"
    expect:
      qwen3: {ids: [144300, 48312, 254, 133054]}
      t5: {ids: [361, 536, 188]}
      xlm-roberta: {ids: [809, 418, 284]}
  - name: macrons
    rule: replace
    why: BERT strips accents by NFD and then dropping marks.
    text: "Tōkyō"
    expect:
      bert-base-uncased: {pieces: ["tokyo"], ids: [5522], decoded: "tokyo"}
  - name: spacing-marks-stay
    rule: replace
    why: Only nonspacing marks are accents. Dropping all of \p{M} loses vowels.
    text: "क\u093F\u0902"
    expect:
      bert-base-uncased: {pieces: ["क\u093F"]}
  - name: final-sigma
    rule: lowercase
    why: Python's lower() gives a final sigma here, and the authority does not.
    text: "ΟΔΟΣ"
    expect:
      bert-base-uncased: {pieces: ["οδοσ"], ids: [1169, 29722, 29730, 29733]}
  - name: dotted-capital-i
    rule: lowercase
    why: The dot goes with the accents, before lowercasing could add it back.
    text: "İz"
    expect:
      bert-base-uncased: {pieces: ["iz"], ids: [1045, 2480]}
  - name: tab-becomes-space
    rule: replace
    why: A tab is a control character, but must become a space and not vanish.
    text: "sun\tflower"
    expect:
      bert-base-uncased: {pieces: ["sun", "flower"], ids: [3103, 6546]}
      t5: {ids: [1997, 5624]}
      mistral-v1: {ids: [4376, 12, 1134, 1072]}
  - name: format-characters-vanish
    rule: replace
    why: BERT deletes format characters and U+FFFD, so the halves join.
    text: "soft\u00ADware\u200B\uFFFD"
    expect:
      bert-base-uncased: {pieces: ["software"], ids: [4007]}
  - name: ideographs-are-padded
    rule: pad
    why: BERT puts spaces around each ideograph, so each is a piece.
    text: "a中文b"
    expect:
      bert-base-uncased: {pieces: ["a", "中", "文", "b"], ids: [1037, 1746, 1861, 1038]}
  - name: kana-are-not-padded
    rule: pad
    why: The padded ranges hold ideographs only.
    text: "日本のすし"
    expect:
      bert-base-uncased: {pieces: ["日", "本", "のすし"]}
  - name: map-by-longest-key
    rule: character-maps
    why: tokenizers applies the map by grapheme and loses the accent, so t5's tokenizer.json gives only 204.
    text: "²\u0301"
    expect:
      t5: {ids: [204, 2]}
      xlm-roberta: {ids: [116]}
  - name: map-key-of-two-characters
    rule: character-maps
    why: A key of the map may be longer than one character.
    text: "ｶ\uFF9E"
    expect:
      t5: {ids: [3, 2]}
      xlm-roberta: {ids: [6, 10045, 246514]}
  - name: next-line-alone
    rule: character-maps
    why: t5's tokenizer.json adds a split at white space, and so gives nothing for this.
    text: "\u0085"
    expect:
      t5: {ids: [3, 2]}
  - name: spaces-collapse
    rule: character-maps
    why: The map makes spaces, which then collapse with those that were typed.
    text: "  a \n\u3000b  "
    expect:
      t5: {ids: [3, 9, 3, 115]}
      xlm-roberta: {ids: [10, 876]}
      mistral-v1: {ids: [259, 264, 28705, 13, 29351, 28726, 259]}
  - name: typed-space-mark
    rule: substitute
    why: A typed U+2581 cannot be told from a space, so it does not come back.
    text: "a▁b"
    expect:
      t5: {ids: [3, 9, 3, 115], decoded: "a b"}
      mistral-v1: {ids: [264, 287], decoded: "a b"}
  - name: leading-space
    rule: prepend
    why: The prefix space is added even after a real one, unless spaces collapse. Ports differ.
    text: " go"
    expect:
      mistral-v1: {ids: [28705, 576], decoded: " go"}
      t5: {ids: [281]}
      xlm-roberta: {ids: [738]}
  - name: no-leading-space
    rule: prepend
    why: The first word gets the prefix space, and a byte-level model gets none.
    text: "Cats"
    expect:
      mistral-v1: {ids: [334, 1449]}
      t5: {ids: [3431, 7]}
      gpt2: {ids: [34, 1381]}
  - name: prefix-once
    rule: prepend
    why: The prefix goes before the text, not before each word as well.
    text: "Go on"
    expect:
      mistral-v1: {ids: [3187, 356], decoded: "Go on"}
      t5: {ids: [1263, 30], decoded: "Go on"}
  - name: loader-drops-spaces
    rule: split
    why: A loader that swaps in another family's pre-tokenizer loses this space.
    text: "a b"
    expect:
      deepseek-v3: {ids: [67, 291], decoded: "a b"}
      mistral-v1: {ids: [264, 287]}
