"""Downloads, kept in a cache that holds only whole, checked files."""

import hashlib
import os
import re
import zipfile
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote, urlsplit

import requests
from filelock import FileLock, Timeout

from corpusdx_ingest._base import CorpusdxError, InputError, log, progress
from corpusdx_ingest._files.cache import cache_folder
from corpusdx_ingest._files.hashing import sha256
from corpusdx_ingest._files.retries import TIMEOUT_SECONDS, RequestFailed, require_success, with_retries
from corpusdx_ingest._files.scratch import is_full
from corpusdx_ingest._files.source import Source

_WEB_PAGE = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*+<(?:!doctype\s+html|html|head|body)\b", re.I | re.S
)


def _cache_paths(url: str) -> tuple[Path, Path]:
    """The path of the cached file, and that of its SHA-256."""
    name = re.sub(r"[^\w.+-]", "_", unquote(urlsplit(url).path).rpartition("/")[2]).lstrip(".")[-100:]
    folder = cache_folder() / "downloads" / hashlib.sha256(url.encode()).hexdigest()[:16]
    return folder / (name or "download"), folder / ".sha256"


def _fetch(url: str, draft: Path) -> None:
    headers = {"User-Agent": "corpusdx", "Accept-Encoding": "identity"}
    with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response:
        require_success(response)
        # Unless told so, urllib3 1.x takes a body that ends early for whole.
        response.raw.enforce_content_length = True
        size = response.headers.get("Content-Length", "")
        with (
            draft.open("wb") as out,
            progress("Downloading", int(size) if size.isdecimal() else None) as advance,
        ):
            for block in response.iter_content(2**18):
                advance(out.write(block))
            out.flush()
            os.fsync(out.fileno())


def _check(source: Source) -> None:
    """Refuse a download that is empty, a damaged archive, or a web page."""
    with source.open() as stream:
        # Gzip data shows a cut only at its end.
        while stream.read(2**20):
            pass
    if not (head := source.head().strip()):
        raise InputError(source.name, None, "the server sent an empty file.")
    if head.startswith("PK\x03\x04") and not zipfile.is_zipfile(source.path):
        raise InputError(source.name, None, "the server sent an archive that is cut off or damaged.")
    if _WEB_PAGE.match(head):
        cause = (
            "the server sent a web page instead of the file. The address may have moved, or ask for a login."
        )
        raise InputError(source.name, None, cause)


def download(url: str, *, refresh: bool = False, validate: Callable[[Path], object] | None = None) -> Path:
    """The file at `url`, from the cache if it is there and unchanged.

    `validate` is given each new download, and keeps it out of the cache by raising.
    """
    path, record = _cache_paths(url)
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path.parent / ".lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        log.info("Waiting for another command that is downloading %s", url)
        lock.acquire()
    draft = path.parent / ".part" / path.name
    try:
        recorded = record.read_bytes().decode("ascii", "replace") if record.is_file() else None
        if recorded and path.is_file() and not refresh:
            if sha256(path) == recorded:
                return path
            log.warning("%s has changed since it was downloaded, so it is downloaded again.", path)
        log.info("Downloading %s", url)
        draft.parent.mkdir(exist_ok=True)
        with_retries(url, lambda: _fetch(url, draft))
        _check(Source(draft, url))
        if validate:
            validate(draft)
        digest = sha256(draft)
        if recorded and digest != recorded:
            log.warning("%s now serves another file than at the last download.", url)
        draft.replace(path)
        record.write_text(digest, encoding="ascii")
        return path
    except RequestFailed as failure:
        raise CorpusdxError(f"{url} could not be downloaded: {failure}.") from None
    except OSError as error:
        if not is_full(error):
            raise
        raise CorpusdxError(
            f"The disk is full in {cache_folder()}. Make room, or name another folder in CORPUSDX_CACHE."
        ) from None
    finally:
        draft.unlink(missing_ok=True)
        lock.release()


def is_cached(url: str) -> bool:
    return all(path.is_file() for path in _cache_paths(url))


def forget(url: str) -> None:
    """Take a download out of the cache."""
    for path in _cache_paths(url):
        path.unlink(missing_ok=True)
