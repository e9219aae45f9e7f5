"""Finding specs and their files."""
