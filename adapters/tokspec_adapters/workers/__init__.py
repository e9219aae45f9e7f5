"""Programs that run beside an engine. They import only the standard library and that engine."""
