"""Proves that two tokenizers agree on every text, or finds a text on which they do not."""
