"""Finds what a spec does that its author may not intend."""
