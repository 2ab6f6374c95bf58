"""`score`: a system's precision, recall and F1, with breakdowns."""
