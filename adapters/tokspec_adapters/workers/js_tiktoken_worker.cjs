// js-tiktoken, with an encoding that it ships, or with ranks and a pattern.
"use strict";
const fs = require("node:fs");

function definition(files, options) {
  new RegExp(options.pattern, "u"); // Throws now, and not for each text, if JavaScript cannot read it.
  const lines = fs.readFileSync(files.tiktoken, "utf8").split("\n");
  const ranks = lines.map((line) => line.trim().split(/\s+/)).filter(([token]) => token);
  return {
    pat_str: options.pattern,
    special_tokens: options.special_tokens,
    bpe_ranks: ranks.map(([token, rank]) => `! ${rank} ${token}`).join("\n"),
  };
}

function load(need, files, options) {
  const { Tiktoken } = need("js-tiktoken/lite");
  const shipped = options.encoding && need(`js-tiktoken/ranks/${options.encoding}`);
  const encoding = new Tiktoken(shipped ? (shipped.default ?? shipped) : definition(files, options));
  // With a table in which every piece is its own rank, the ids are the pieces.
  const itself = { get: (key) => Buffer.from(key.split(",")).toString() };
  const probe = encoding.rankMap && Object.create(encoding, { rankMap: { value: itself } });
  return {
    encode: (text, mode) => encoding.encode(text, mode === "plain" ? options.always_allowed : "all", []),
    decode: (ids) => encoding.decode(ids),
    split: probe && ((text) => probe.encode(text, [], [])),
  };
}

module.exports = { name: "js-tiktoken", modes: ["plain", "special"], load };
