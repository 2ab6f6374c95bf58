"""What a biomedical NER or entity-linking benchmark really measures.

Each command of the command line is a function here, listed in `__init__.pyi` and imported at its first use.
Every module of this package is private.
"""


def __getattr__(name: str) -> object:
    # Even this import waits, because the command line can answer Ctrl-C only after this file has run.
    import lazy_loader

    exported, _, names = lazy_loader.attach_stub(__name__, __file__)
    return names if name == "__all__" else globals().setdefault(name, exported(name))


def __dir__() -> object:
    return __getattr__("__all__")
