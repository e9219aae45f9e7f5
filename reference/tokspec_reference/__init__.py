"""The pure-Python reference: spec loading, vocabulary readers and the pipeline, a stage to a module."""
