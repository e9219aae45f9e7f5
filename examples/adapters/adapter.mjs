// An adapter that also decodes. Try it: tokspec check bytes -e 'cmd:node adapter.mjs'
import { createInterface } from "node:readline";

// Call your tokenizer in these two. This one gives each byte its own id.
// A typed array must become a plain one, or JSON.stringify writes it as an object.
const encode = (text) => Array.from(new TextEncoder().encode(text));
const decode = (ids) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(Uint8Array.from(ids));

function attempt(action, input) {
  try {
    return action(input);
  } catch (error) {
    return { error: String(error) };
  }
}

function reply(request) {
  switch (request.op) {
    case "hello":
      return { protocol: 1, name: "javascript-example", version: "1.0", ops: ["encode", "decode"] };
    case "encode":
      return { results: request.texts.map((text) => attempt(encode, text)) };
    case "decode":
      return { results: request.ids.map((ids) => attempt(decode, ids)) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(reply(JSON.parse(line))));
}
