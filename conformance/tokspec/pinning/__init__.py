"""Pins: what an engine answered once, and whether it still does."""
