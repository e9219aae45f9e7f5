"""`tokspec export`: a module to a format, each with an `export` function."""
