// @huggingface/tokenizers. It always looks for special tokens.
"use strict";
const fs = require("node:fs");

const isPrintable = (byte) => (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte !== 0xad);
const BORROWED = [...Array(256).keys()].filter((byte) => !isPrintable(byte));

function fromDisplay(piece) {
  return Buffer.from([...piece].map((shown) => BORROWED[shown.codePointAt(0) - 256] ?? shown.codePointAt(0)));
}

function load(need, files, options) {
  const file = JSON.parse(fs.readFileSync(files["tokenizer-json"], "utf8"));
  // Clean-up is a setting of the model, which a tokenizer.json does not ask for.
  const tokenizer = new (need("@huggingface/tokenizers").Tokenizer)(file, { clean_up_tokenization_spaces: false });
  const overBytes = JSON.stringify([file.normalizer, file.pre_tokenizer]).includes('"ByteLevel"');

  function split(text) {
    const normalized = text && (tokenizer.normalizer?.(text) ?? text);
    const cut = normalized ? (tokenizer.pre_tokenizer?.(normalized, { section_index: 0 }) ?? [normalized]) : [];
    if (!overBytes || options.pieces_show_bytes) return cut.filter(Boolean);
    const pieces = cut.filter(Boolean).map(fromDisplay);
    const areWhole = pieces.every((bytes) => bytes.equals(Buffer.from(bytes.toString())));
    return areWhole ? pieces.map(String) : { unsupported: "its pieces are not whole characters" };
  }

  return {
    encode: (text, mode) => tokenizer.encode(text, { add_special_tokens: mode === "framed" }).ids,
    decode: (ids) => (ids.length ? tokenizer.decode(ids) : { unsupported: "it takes no empty list of ids" }),
    split,
  };
}

module.exports = { name: "@huggingface/tokenizers", modes: ["special", "framed"], load };
