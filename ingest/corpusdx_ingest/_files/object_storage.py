"""Addresses such as `s3://bucket/folder`, as objects with the methods of a `Path`."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, cast

from corpusdx_ingest._base import CorpusdxError
from corpusdx_ingest._files.source import StrPath

S3 = "s3://"


def is_remote(path: object) -> bool:
    return str(path).startswith(S3)


def place(given: StrPath) -> Path:
    """A local path, or an object on S3 that stands in for one, but cannot be renamed or linked."""
    scheme, is_address, _ = str(given).partition("://")
    if not (is_address and scheme.isalnum()):
        return Path(given).expanduser()
    if not is_remote(given):
        raise CorpusdxError(f"{given} is not a local path, and of addresses only {S3} is supported.")
    try:
        import s3fs  # noqa: F401
        from upath import UPath
    except ImportError:
        raise CorpusdxError(f"{given} needs S3. In a clone of corpusdx, run: pip install '.[s3]'") from None
    # Other machines write there too, so no listing is kept.
    server = os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL")
    return cast(Path, UPath(str(given).rstrip("/"), use_listings_cache=False, endpoint_url=server))


def file_system(path: Path) -> Any:
    """The fsspec file system of a remote place."""
    return cast(Any, path).fs


@contextmanager
def reaching(path: object) -> Iterator[None]:
    """Turn S3's failures into an error that names the address. Those of a local path pass."""
    if not is_remote(path):
        yield
        return
    from botocore.exceptions import BotoCoreError, ClientError

    try:
        yield
    except (BotoCoreError, ClientError, OSError) as error:
        raise CorpusdxError(
            f"{path} cannot be reached: {str(error).rstrip('.')}. Check the bucket's name, the AWS "
            "credentials and, for a server other than Amazon's, AWS_ENDPOINT_URL."
        ) from None


def copy_file(source: Path, target: Path) -> None:
    """Copy to, from or within S3, or locally. An object appears only when it is whole."""
    if is_remote(source) and is_remote(target):
        file_system(source).cp_file(str(source), str(target))
    elif is_remote(source):
        file_system(source).get_file(str(source), str(target))
    elif is_remote(target):
        file_system(target).put_file(str(source), str(target))
    else:
        shutil.copyfile(source, target)


def make_folder(path: Path) -> None:
    """S3 has no folders, and a bucket that is missing is a mistake."""
    if not is_remote(path):
        path.mkdir(parents=True, exist_ok=True)


def remove_folder(path: Path) -> None:
    """Delete all that can be deleted under a folder."""
    if not is_remote(path):
        shutil.rmtree(path, ignore_errors=True)
        return
    with suppress(CorpusdxError), reaching(path):
        if files := file_system(path).find(str(path)):
            file_system(path).rm(files)
