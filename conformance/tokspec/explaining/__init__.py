"""One text through each stage of a spec, and where an engine departs."""
