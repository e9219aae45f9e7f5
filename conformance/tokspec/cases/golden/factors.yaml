topic: Factor groups. In both specs an id is 12 × lemma + 3 × case + joining; FACTORS.md has the rules.
cases:
  - name: documented-sentence
    rule: factors
    why: Marian's documented example, with the ids that Marian gives. Its scheme loses the spacing of COVID-19.
    text: Trump tested positive for COVID-19.
    expect:
      marian-factors:
        ids: [75, 85, 96, 108, 60, 127, 139, 151, 163, 174, 180, 192, 36]
        decoded: Trump tested positive for COVID - 19 .
      lossless-factors: {decoded: Trump tested positive for COVID-19.}
  - name: one-lemma-three-cases
    rule: factors
    why: A word has one lemma in any case, and only its factor changes.
    text: the The THE
    expect:
      marian-factors: {ids: [48, 51, 54], decoded: the The THE}
      lossless-factors: {decoded: the The THE}
  - name: end-of-sentence-has-no-factors
    rule: factors
    why: Marian refuses factors on it, so each of its groups takes the slot for none.
    text: The
    mode: framed
    expect:
      marian-factors: {ids: [51, 11]}
  - name: unknown-has-no-factors
    rule: factors
    why: An unknown token loses its case and its joining with its text.
    text: é
    expect:
      marian-factors: {ids: [23], decoded: <unk>}
      lossless-factors: {decoded: é}
  - name: case-changes-inside-a-word
    rule: factors
    why: Three case factors cannot spell this as one token, so it is cut where the case changes.
    text: iD
    expect:
      marian-factors: {ids: [157, 171], decoded: iD}
      lossless-factors: {decoded: iD}
  - name: mixed-case-names
    rule: factors
    why: Names with capitals inside must come back exactly.
    text: iPhone McCoy HTMLParser URLs
    expect:
      marian-factors: {decoded: iPhone McCoy HTMLParser URLs}
      lossless-factors: {decoded: iPhone McCoy HTMLParser URLs}
  - name: letters-whose-case-does-not-come-back
    rule: factors
    why: Lowercasing and then uppercasing changes each of these.
    text: "İ ß ẞ STRAßE ı ſ \u212A ǅ ΟΔΟΣ οδος"
    expect:
      lossless-factors: {decoded: "İ ß ẞ STRAßE ı ſ \u212A ǅ ΟΔΟΣ οδος"}
  - name: capital-spelled-in-bytes
    rule: factors
    why: The case factor sits on a token that holds only part of the letter.
    text: "\U00010400\U00010428 \U00010400\U00010400"
    expect:
      lossless-factors: {decoded: "\U00010400\U00010428 \U00010400\U00010400"}
  - name: lemma-without-case
    rule: factors
    why: The byte 0 is lemma 2. It has no case, which is slot 3.
    text: "\0"
    expect:
      lossless-factors: {ids: [33], decoded: "\0"}
  - name: tabs-and-doubled-spaces
    rule: factors
    why: The joining factor stands for one space only, so other spacing needs tokens.
    text: " the\tthe  the \n"
    expect:
      marian-factors: {ids: [48, 48, 48], decoded: the the the}
      lossless-factors: {decoded: " the\tthe  the \n"}
  - name: final-space
    rule: factors
    why: A space after the last token has no next token to be told by.
    text: "the "
    expect:
      marian-factors: {ids: [48], decoded: the}
      lossless-factors: {decoded: "the "}
  - name: text-that-looks-factored
    rule: factors
    why: Characters and names that a .fsv file reserves are ordinary text.
    text: 'the|c1|s0 #x _lemma : \x7C </s> <unk>'
    expect:
      lossless-factors: {decoded: 'the|c1|s0 #x _lemma : \x7C </s> <unk>'}
