tokspec: 1
name: code-points
description: Each code point is its own id, 1,114,112 in all. Loses nothing.
unicode: {version: "16.0"}
model: {kind: identity, units: characters}
