"""Folders for unfinished work. What a killed process leaves behind, the next one removes.

Each folder holds a mark that its process keeps locked. The system drops the lock when the process dies, which
proves more than a process id does: ids are used again, and differ between containers.
"""

import errno
import os
import platform
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

_PREFIX = "corpusdx-"
_MARK = ".corpusdx-owner"


def _signature() -> bytes:
    # On a shared disk, another machine's lock may not show here.
    return f"corpusdx on {platform.node()}\n".encode(errors="replace")


def _lock(mark: IO[bytes]) -> bool:
    if sys.platform == "win32":
        return False
    import fcntl

    try:
        fcntl.flock(mark, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return False
    return True


def _remove(folder: Path) -> None:
    """Remove the folder. Its mark goes last, so that a later process can finish the job after a kill."""
    with suppress(OSError):
        for path in list(folder.iterdir()):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            elif path.name != _MARK:
                path.unlink()
        (folder / _MARK).unlink(missing_ok=True)
        folder.rmdir()


def _clear_abandoned(parent: Path, prefix: str) -> None:
    with suppress(OSError):
        for folder in list(parent.glob(f"{prefix}*")):
            with suppress(OSError):
                if folder.is_symlink() or not (folder / _MARK).is_file():
                    continue
                with (folder / _MARK).open("r+b") as mark:
                    is_abandoned = mark.read(1000) == _signature() and _lock(mark)
                if is_abandoned:
                    _remove(folder)


def clear_temporary_folder() -> None:
    """Remove the folders that killed processes have left in the system's temporary folder."""
    with suppress(OSError):
        _clear_abandoned(Path(tempfile.gettempdir()), _PREFIX)


@contextmanager
def scratch_folder(within: Path | None = None) -> Iterator[Path]:
    """A folder that lasts for the block: hidden in `within`, or else in the system's temporary folder."""
    parent, prefix = (within.absolute(), f".{_PREFIX}") if within else (Path(tempfile.gettempdir()), _PREFIX)
    _clear_abandoned(parent, prefix)
    folder = Path(tempfile.mkdtemp(prefix=prefix, dir=parent))
    try:
        with (folder / _MARK).open("wb", buffering=0) as mark:
            if _lock(mark):
                mark.write(_signature())
            yield folder
    except OSError as error:
        # A failed write names no file, and the user needs to know which disk is meant.
        if error.errno and error.filename is None and is_full(error):
            raise OSError(error.errno, os.strerror(error.errno), str(parent)) from None
        raise
    finally:
        _remove(folder)


def is_full(error: BaseException) -> bool:
    """Whether a write failed for lack of room. DuckDB and Arrow give no error number."""
    return any(os.strerror(number) in str(error) for number in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG))
