"""Writing a file so that it is either whole or not there."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._files import scratch_folder


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a temporary path on the same disk as `path`, which takes its place if the block succeeds."""
    if path.exists() and not path.is_file():
        raise CorpusdxError(f"{path} is not a file. Name a file to write.")
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(target.parent) as folder:
        draft = folder / path.name
        yield draft
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
