"""Patterns as finite automata, for proofs about every text and for cases that cover every state."""
