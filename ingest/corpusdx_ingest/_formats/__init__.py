"""The corpus formats, one module each. `_registry` lists them; the others with an underscore help."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
