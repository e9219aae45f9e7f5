"""The adapter protocol, a worker for each engine, and converters between files and specs."""
