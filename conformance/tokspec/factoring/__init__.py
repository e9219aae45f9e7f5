"""Work on factored vocabularies: linting them, fitting them, and options for training on them."""
