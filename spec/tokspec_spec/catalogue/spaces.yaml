tokspec: 1
name: spaces
description: Cuts at white space. Loses the amount and kind of spacing.
unicode: {version: "16.0"}
split:
  - {pattern: '\S+', unmatched: drop}
