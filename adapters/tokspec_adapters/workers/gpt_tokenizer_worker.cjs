// gpt-tokenizer, which runs only the encodings that it ships.
"use strict";

function load(need, _files, options) {
  const encoding = need(`gpt-tokenizer/encoding/${options.encoding}`).default;
  // It knows more special tokens than the publisher lists, and its caller says which count.
  const allowed = { plain: options.always_allowed, special: Object.keys(options.special_tokens) };
  const pattern = encoding.bytePairEncodingCoreProcessor?.tokenSplitRegex;
  return {
    encode: (text, mode) =>
      encoding.encode(text, { allowedSpecial: new Set(allowed[mode]), disallowedSpecial: new Set() }),
    decode: (ids) => encoding.decode(ids),
    split: pattern && ((text) => text.match(pattern) ?? []),
  };
}

module.exports = { name: "gpt-tokenizer", modes: ["plain", "special"], load };
