"""From paths to the raw corpus tables: a plan, then Parquet shards, then one transaction."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
