"""Each generator derives texts for one stage from the spec and its vocabulary alone."""
