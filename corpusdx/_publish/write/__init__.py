"""`write`: convert, merge and filter corpora into files."""
