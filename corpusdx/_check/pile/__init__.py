"""`check --trained-on-text`: test documents inside a pile of training text."""
