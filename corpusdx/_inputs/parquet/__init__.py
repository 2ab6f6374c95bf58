"""A warehouse whose corpora lie in a folder of Parquet."""
