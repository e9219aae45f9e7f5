unicode-version:
  effect: Characters that were added or reclassified between the two versions are cut or normalized differently.
  fix: Build the engine on the spec's Unicode tables, or export the spec, which spells the classes out.
white-space:
  effect: A few rare spaces and controls, such as U+0085, U+FEFF and U+001C, are cut differently.
  fix: Write \s as the spec's own set; \p{White_Space} is the usual one.
word-characters:
  effect: Marks, numbers or letters outside ASCII fall on the other side of \w, \d or \b.
  fix: Spell the class out with Unicode properties.
case-folding:
  effect: Characters such as ſ and the Kelvin sign match, or fail to match, a case-insensitive letter.
  fix: Use the spec's kind of case folding, or list the variants in a class.
contraction-case:
  effect: Contractions in capitals, as in DIDN'T, are cut differently.
  fix: Match the contractions with the same case sensitivity as the spec.
contraction-list:
  effect: Words with one particular apostrophe ending are cut differently.
  fix: Use exactly the spec's list of contractions.
digit-group:
  effect: Numbers are cut into groups of another length, so most long numbers get other ids.
  fix: Use the spec's cap on digits.
counted-possessive:
  effect: A count followed by + is read as a repeated group, so a cap such as {1,3}+ is lost.
  fix: Write {1,3} or (?>...{1,3}) for this regex engine, or export the spec.
anchors:
  effect: Text is cut differently at line ends, because $, ^ or . treats them otherwise.
  fix: Write \z and \A for the ends of the text.
numbers-as-letters:
  effect: Numbers that are not decimal digits, such as ½, ² and Ⅻ, join the letters beside them.
  fix: Use a regex engine that has \p{L} and \p{N}. [^\W\d_] and \d are not the same classes.
underscore-lost:
  effect: No branch matches the underscore, so it vanishes from the text.
  fix: Write (?:[^\s\w]|_) where the pattern has [^\s\p{L}\p{N}].
unmatched-text:
  effect: Text that the pattern does not match is dropped, or kept, against the spec.
  fix: Treat the text between matches as the spec's unmatched field says.
pattern:
  effect: The engine cuts as another pattern does.
  fix: Copy the spec's pattern exactly, or mend the hand-written splitter to match it.
character-class:
  effect: Some characters are put in another class than the spec's, so they are cut differently.
  fix: Regenerate the engine's character tables from the Unicode data.
split-step:
  effect: A whole step of splitting is missing, or one is added.
  fix: Run exactly the spec's split steps, in order.
normalization:
  effect: Text is rewritten differently before it is cut, so accents, case or rare characters get other ids.
  fix: Run exactly the spec's normalize steps, in order.
character-map:
  effect: A character with marks after it loses them, or keeps them, against the spec.
  fix: Look up the character map as the spec says. SentencePiece takes the longest prefix.
spaces:
  effect: Leading, trailing, repeated or rare spaces are kept or dropped against the spec.
  fix: Handle white space as the spec's normalize steps do, and split on it only if the spec does.
prefix-space:
  effect: The first word, or the word after a special token, gains or loses its leading space.
  fix: Add the prefix space exactly where the spec does.
merge-ties:
  effect: Runs of one character, or other ties, break the other way.
  fix: Break ties as the spec's model.ties says.
merge-order:
  effect: Merges are applied in another order, so some words break up differently.
  fix: Order merges as the spec's model.merge_order says.
whole-piece-lookup:
  effect: Tokens that merging cannot reach are used, or not used, against the spec.
  fix: Look a piece up whole before merging exactly when the spec does (ignore_merges in tokenizers).
score-precision:
  effect: Near ties between segmentations, as in runs of dots or dashes, break the other way.
  fix: Read and add scores with the spec's precision.
unknown-input:
  effect: Characters outside the vocabulary give other ids, more ids or none.
  fix: Follow the spec's unknown, fuse_unknown and byte_fallback.
word-length:
  effect: Very long words become unknown at another length.
  fix: Use the spec's model.max_characters.
word-marks:
  effect: The marks for a word's continuation or end differ, so most words get other ids.
  fix: Use the spec's continuation_prefix and end_of_word.
special-in-plain:
  effect: Ordinary text that spells a special token gets its id, so user input can inject control tokens.
  fix: Turn off the search for special tokens in plain mode, or have the adapter list only the mode special.
special-token:
  effect: A special or added token is not found, or has another id.
  fix: Register exactly the spec's special and added tokens.
token-options:
  effect: Spaces or words beside a special or added token are treated differently.
  fix: Give the token the spec's lstrip, rstrip, single_word and normalized.
frame:
  effect: Every framed text starts or ends with other ids.
  fix: Add exactly the spec's frame, and only in the mode framed.
decode-invalid:
  effect: Ids that stop inside a character decode to other text.
  fix: Follow the spec's decode.invalid_utf8.
decode-steps:
  effect: Decoded text has other spacing, or shows special and unknown tokens differently.
  fix: Run exactly the spec's decode steps, with no clean-up of spaces.
streaming:
  effect: The chunks of a streaming decode do not join to the engine's own whole decode.
  fix: Hold back bytes that end inside a character, and keep the context that decides spaces.
file-differs:
  effect: The engine follows its file, but that file describes another method than the spec.
  fix: Export the spec to this engine, or run tokspec diff on the two to see each difference.
wrong-vocabulary:
  effect: Nearly every id is different.
  fix: Load the file whose SHA-256 the spec names.
inconsistent:
  effect: The answer for a text depends on the other texts in the request, or on earlier requests.
  fix: Turn off padding, keep results in the order of the texts, and check any cache in the engine.
crash:
  effect: The engine's process dies on this text.
  fix: Report the text to the engine's authors. Until then, keep such input from it.
timeout:
  effect: The engine takes longer than --timeout on this text.
  fix: Report the text to the engine's authors, or raise --timeout on a slow machine.
error:
  effect: The engine raises an error on input for which the spec has an answer.
  fix: Report the text to the engine's authors.
vanished:
  effect: A divergence that was pinned is gone, so ids have changed since the pin.
  fix: Pin again, if the new ids are wanted.
lost-coverage:
  effect: The engine no longer takes a mode, an op or a case that was pinned.
  fix: Restore it in the adapter, or pin again.
changed-file:
  effect: A file that was pinned by its hash has been edited.
  fix: Restore the file, or pin again.
unexplained:
  effect: The engine gives another answer, and no change to the spec that was tried reproduces it.
  fix: Run tokspec explain on the text with -e, to see the first stage at which the engine departs.
