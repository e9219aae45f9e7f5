tokspec: 1
name: unicode-words
description: The words between Unicode's word boundaries (UAX 29). Loses spacing, punctuation and symbols.
unicode: {version: "16.0"}
split:
  - segment: words
  # Keeps a segment whole if it holds a letter or a number.
  - {pattern: '^[^\p{L}\p{N}]*+[\s\S]+', unmatched: drop}
