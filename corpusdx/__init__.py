"""What a biomedical NER or entity-linking benchmark really measures.

Each command of the command line is a function here, listed in `__init__.pyi` and imported at its first use.
Every module of this package is private.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
