"""A module for each built-in engine, which lists its `ADAPTERS`."""
