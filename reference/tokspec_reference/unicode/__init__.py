"""Unicode properties and algorithms at a chosen version, independent of the interpreter's own tables."""
