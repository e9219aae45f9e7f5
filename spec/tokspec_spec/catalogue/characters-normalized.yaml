tokspec: 1
name: characters-normalized
description: A table of code points after NFC. Loses unknown ones, and how a letter was composed.
extends: characters
normalize:
  - form: NFC
