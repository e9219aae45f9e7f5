topic: Bytes and code points, where each id is the unit's own number and nothing is lost.
cases:
  - name: ascii
    rule: identity
    why: An id is the byte's value, not its place among the display characters.
    text: "Dr. "
    expect:
      bytes: {ids: [68, 114, 46, 32], decoded: "Dr. "}
      code-points: {ids: [68, 114, 46, 32], decoded: "Dr. "}
  - name: two-byte-letter
    rule: bytes-to-text
    why: Either byte alone is not text, so decoding id by id breaks it.
    text: "\xe9"
    expect:
      bytes: {ids: [195, 169], decoded: "\xe9"}
      code-points: {ids: [233]}
  - name: greek-sentence
    rule: bytes-to-text
    why: 21 characters and 38 bytes; 17 of its prefixes end inside a letter.
    text: Η έκθεση έφτασε αργά.
    expect:
      bytes:
        ids: [206, 151, 32, 206, 173, 206, 186, 206, 184, 206, 181, 207, 131, 206, 183, 32, 206, 173, 207,
          134, 207, 132, 206, 177, 207, 131, 206, 181, 32, 206, 177, 207, 129, 206, 179, 206, 172, 46]
        decoded: Η έκθεση έφτασε αργά.
      code-points:
        ids: [919, 32, 941, 954, 952, 949, 963, 951, 32, 941, 966, 964, 945, 963, 949, 32, 945, 961, 947, 940, 46]
  - name: three-byte-ideograph
    rule: identity
    why: Chinese and Japanese cost three ids a character.
    text: 低
    expect:
      bytes: {ids: [228, 189, 142], decoded: 低}
      code-points: {ids: [20302]}
  - name: last-code-point
    rule: identity
    why: One id, where UTF-16 has two units.
    text: "\U0010ffff"
    expect:
      bytes: {ids: [244, 143, 191, 191], decoded: "\U0010ffff"}
      code-points: {ids: [1114111], decoded: "\U0010ffff"}
  - name: nul-is-id-zero
    rule: identity
    why: Zero is a token here, not padding or the end of a string.
    text: "a\0b"
    expect:
      bytes: {ids: [97, 0, 98], decoded: "a\0b"}
      code-points: {ids: [97, 0, 98], decoded: "a\0b"}
  - name: spacing-survives
    rule: identity
    why: Nothing is trimmed, collapsed or converted.
    text: " a  \tb\r\n"
    expect:
      bytes: {ids: [32, 97, 32, 32, 9, 98, 13, 10], decoded: " a  \tb\r\n"}
      code-points: {decoded: " a  \tb\r\n"}
  - name: leading-byte-order-mark
    rule: identity
    why: Inside a text it is a character like any other.
    text: "\ufeffa"
    expect:
      bytes: {ids: [239, 187, 191, 97], decoded: "\ufeffa"}
      code-points: {ids: [65279, 97], decoded: "\ufeffa"}
  - name: stand-ins-for-a-space-as-text
    rule: identity
    why: Engines write a space as one of these, and must not read them back as one.
    text: Ġ▁
    expect:
      bytes: {ids: [196, 160, 226, 150, 129], decoded: Ġ▁}
      code-points: {ids: [288, 9601], decoded: Ġ▁}
