"""Streams the documents of a user's corpus, for `fit`, `measure` and `scan`."""
