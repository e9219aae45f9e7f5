"""A converter from each tokenizer format to a spec."""
