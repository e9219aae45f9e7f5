"""From divergences to findings: shrinking, experiments on the reference, and grouping."""
