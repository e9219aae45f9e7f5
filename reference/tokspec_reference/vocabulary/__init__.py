"""Vocabulary files as tables."""
