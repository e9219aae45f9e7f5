"""Compares what tokenizers cost and lose on a corpus."""
