"""The errors that `corpusdx` exports. The readers raise them too, so they are defined beside those."""

from corpusdx_ingest import CorpusdxError, InputError

__all__ = ["CorpusdxError", "InputError"]
