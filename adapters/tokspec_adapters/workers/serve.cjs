// The adapter's side of the protocol for engines in Node: node serve.cjs WORKER FOLDER
//
// A worker exports `name` (its npm package), `modes`, and `load(need, files, options)`, which returns an
// object with `encode(text, mode)` and perhaps `decode(ids)` and `split(text)`. `need` is `require` as a
// script in FOLDER would have it, so it sees that project's node_modules and NODE_PATH.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const readline = require("node:readline");
const { createRequire } = require("node:module");

console.log = console.info = console.debug = console.error;
const worker = require(process.argv[2]);
const need = createRequire(path.join(process.argv[3], "project.js"));
let engine = {};

function hello() {
  // A package need not export its package.json.
  const manifest = need.resolve
    .paths(worker.name)
    .map((folder) => path.join(folder, worker.name, "package.json"))
    .find(fs.existsSync);
  if (!manifest) return { error: "it is not installed", missing: worker.name };
  const ops = ["load", ...["encode", "split", "decode"].filter((op) => engine[op])];
  return { protocol: 1, name: worker.name, version: need(manifest).version, ops, modes: worker.modes };
}

function reply(request) {
  if (request.op === "load") {
    try {
      engine = worker.load(need, request.files, request.options);
    } catch (error) {
      return { unsupported: `it cannot load the tokenizer: ${error.message.split("\n")[0]}` };
    }
  }
  if (request.op === "hello" || request.op === "load") return hello();
  return { results: (request.texts ?? request.ids).map((item) => attempt(request, item)) };
}

function attempt({ op, mode }, item) {
  try {
    const result = engine[op](item, mode);
    // That is the engine's fault, and in a reply it would look like the adapter's.
    if (op === "encode" && !result.every(Number.isInteger)) return { error: "it gave an id that is no number" };
    return result;
  } catch (error) {
    return { error: String(error) };
  }
}

readline
  .createInterface({ input: process.stdin })
  .on("line", (line) => process.stdout.write(JSON.stringify(reply(JSON.parse(line))) + "\n"));
