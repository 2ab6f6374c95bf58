"""One module for each corpus format, listed in `_registry`. Modules with an underscore are shared helpers."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
