"""The SHA-256 of a file."""

import hashlib
import secrets
import stat
from contextlib import suppress
from pathlib import Path

from corpusdx_ingest._base import InputError
from corpusdx_ingest._files.cache import cache_folder

_LARGE = 2**24


def _read(path: Path) -> str:
    with path.open("rb", buffering=0) as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def sha256(path: Path) -> str:
    """A large file's hash is kept in the cache until the file is touched. A pipe's is random."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            return secrets.token_hex(32)
        if status.st_size < _LARGE:
            return _read(path)
        key = (status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        kept = cache_folder() / "hashes" / "-".join(map(str, key))
        with suppress(OSError):
            if len(digest := kept.read_text()) == 64:
                return digest
        digest = _read(path)
    except OSError as error:
        raise InputError(str(path), None, f"cannot be read: {error.strerror}.") from None
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(digest)
    return digest
