"""Factor groups: a token becomes a lemma and its factors, numbered as Marian numbers them."""
