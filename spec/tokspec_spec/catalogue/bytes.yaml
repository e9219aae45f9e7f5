tokspec: 1
name: bytes
description: Each UTF-8 byte is its own id, 256 in all. Loses nothing.
unicode: {version: "16.0"}
model: {kind: identity, units: bytes}
