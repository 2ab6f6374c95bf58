"""Terminologies: their files are read into one table of terms, then stored with the hierarchy flattened."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
