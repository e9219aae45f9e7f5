"""Whether a divergence touches the user's own corpus."""
