"""A module for each command, holding its `command`. They import their work only when they run."""
