"""Corpora in a folder of Parquet, which any number of processes may write side by side."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
