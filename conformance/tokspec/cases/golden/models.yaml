topic: >-
  From a piece to ids: merge order, ties, arithmetic and unknown input.
cases:
  - name: whole-piece-lookup
    rule: bpe
    why: The piece is a token. An engine that only merges may not reach it.
    text: " nhiều"
    expect:
      llama3: {ids: [100937]}
  - name: whole-piece-lookup-of-a-name
    rule: bpe
    why: Another token of llama3 that is looked up whole.
    text: " Việt"
    expect:
      llama3: {ids: [101798]}
  - name: equal-pairs
    rule: bpe
    why: Two pairs have the same rank, and the left one merges.
    text: "ooo"
    expect:
      gpt2: {ids: [34160]}
      llama3: {ids: [39721]}
      mistral-v1: {ids: [289, 3464]}
      t5: {ids: [3, 32, 32, 32]}
  - name: equal-pairs-in-a-longer-run
    rule: bpe
    why: Merging all equal pairs at once, or from the right, gives the same tokens in another order.
    text: "zzzzzzz"
    expect:
      gpt2: {ids: [3019, 3019, 3019, 89]}
      cl100k_base: {ids: [10616, 10616, 10616, 89]}
      mistral-v1: {ids: [686, 6748, 6748, 6748]}
  - name: score-is-not-id
    rule: bpe
    why: Runs of spaces have low ids and the worst scores, so merging by id gives other tokens.
    text: "a  b"
    expect:
      mistral-v1: {ids: [264, 28705, 287]}
  - name: byte-fallback
    rule: unknown-input
    why: A character outside the vocabulary is spelled as its bytes.
    text: "a𠜎b"
    expect:
      mistral-v1: {ids: [264, 243, 163, 159, 145, 28726], decoded: "a𠜎b"}
  - name: line-break-is-a-byte
    rule: unknown-input
    why: mistral-v1 has no token for a line break but its byte.
    text: "a\nb"
    expect:
      mistral-v1: {ids: [264, 13, 28726], decoded: "a\nb"}
  - name: byte-token-as-text
    rule: token-kinds
    why: Text that spells a byte token is ordinary text.
    text: "<0x41>"
    expect:
      mistral-v1: {ids: [523, 28734, 28744, 28781, 28740, 28767], decoded: "<0x41>"}
  - name: unknowns-fuse
    rule: unknown-input
    why: Neighbouring unknown characters give one id.
    text: "a𠜎𠜱b"
    expect:
      t5: {ids: [3, 9, 2, 115], decoded: "a ⁇ b"}
      xlm-roberta: {ids: [10, 3, 275]}
  - name: unknown-is-dropped
    rule: unknown-input
    why: smollm2 lacks some bytes and has no unknown token, so they vanish.
    text: "a\u0004b"
    expect:
      smollm2: {ids: [81, 82], decoded: "ab"}
  - name: eleven-dots
    rule: unigram
    why: Two paths hold the same tokens, so rounding picks the order. Compare the next case.
    text: "..........."
    expect:
      t5: {ids: [3, 233, 19794]}
  - name: eleven-dots-after-a-word
    rule: unigram
    why: The running score turns the order round, so a cache of words is wrong.
    text: "a ..........."
    expect:
      t5: {ids: [3, 9, 3, 19794, 233]}
  - name: seven-hyphens
    rule: unigram
    why: tokenizers 0.23.3 reads decimal scores inexactly, which turns this tie in t5's tokenizer.json.
    text: "-------"
    expect:
      t5: {ids: [3, 18, 14817, 14817]}
      xlm-roberta: {ids: [20, 110405]}
  - name: ids-are-shifted
    rule: vocabularies
    why: xlm-roberta's SentencePiece model numbers its tokens one away from its tokenizer.json.
    text: "cat"
    expect:
      xlm-roberta: {ids: [7515]}
      tekken: {ids: [12338]}
  - name: longest-match-first
    rule: wordpiece
    why: Later tokens of a word carry the continuation prefix.
    text: "unaffable"
    expect:
      bert-base-uncased: {ids: [14477, 20961, 3468], decoded: "unaffable"}
  - name: one-unknown-spoils-the-word
    rule: wordpiece
    why: The whole piece is unknown, not only the character.
    text: "snow☃man day"
    expect:
      bert-base-uncased: {ids: [100, 2154]}
  - name: word-at-the-limit
    rule: wordpiece
    why: The limit of 100 counts characters after normalization, and 100 is allowed.
    text: "é"
    times: 100
    expect:
      bert-base-uncased:
        ids: [25212, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402,
          4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402,
          4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402, 4402,
          4402, 4402]
  - name: word-past-the-limit
    rule: wordpiece
    why: A piece of 101 characters is unknown.
    text: "a"
    times: 101
    expect:
      bert-base-uncased: {ids: [100]}
