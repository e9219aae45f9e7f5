topic: Long runs, on which engines crash, hang or cut the text into chunks.
cases:
  - name: one-capital
    rule: limits
    why: One piece of 12,000 letters overflows a recursive matcher, and is slow under quadratic merging.
    text: "A"
    times: 12000
    expect:
      bert-base-uncased: {ids: [100]}
  - name: spaces
    rule: limits
    why: llama.cpp overflows an 8 MB stack on 40,000 spaces.
    text: " "
    times: 40000
    expect:
      t5: {ids: []}
  - name: digits
    rule: digit-groups
    why: An engine that works in chunks loses count of the groups at a chunk's edge.
    text: "1234567"
    times: 700
  - name: ideographs
    rule: limits
    why: A long piece of three-byte characters, with no space at which to cut a chunk.
    text: "低コスト"
    times: 1000
  - name: running-score
    rule: unigram
    why: >-
      In t5 the running score passes 100,000 here, where sentencepiece starts it again, and the dots show the
      rounding.
    text: "𠜎 ........... "
    times: 1500
