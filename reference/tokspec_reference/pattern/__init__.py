"""The one pattern parser, and matching that owes nothing to the interpreter's Unicode tables."""
