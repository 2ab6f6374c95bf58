"""Downloads, kept in a cache that holds only whole, checked files."""

import hashlib
import os
import re
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote, urlsplit

import requests
from filelock import FileLock, Timeout

from corpusdx_ingest._base import CorpusdxError, InputError, log, progress
from corpusdx_ingest._files.cache import cache_folder
from corpusdx_ingest._files.scratch import is_full
from corpusdx_ingest._files.source import Source, sha256

TIMEOUT_SECONDS = 60.0
PAUSES_SECONDS: tuple[float, ...] = (1, 4, 10)
"""One pause before each further attempt."""
_LONGEST_PAUSE_SECONDS = 60
_PASSING_STATUSES = {408, 425, 429, 500, 502, 503, 504}
_WEB_PAGE = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*+<(?:!doctype\s+html|html|head|body)\b", re.I | re.S
)


class _Failure(Exception):
    def __init__(self, cause: str, *, may_pass: bool = True, pause: float = 0) -> None:
        super().__init__(cause)
        self.may_pass, self.pause = may_pass, pause


def _place(url: str) -> tuple[Path, Path]:
    """Where the file is kept, and where its SHA-256 is."""
    name = re.sub(r"[^\w.+-]", "_", unquote(urlsplit(url).path).rpartition("/")[2]).lstrip(".")[-100:]
    folder = cache_folder() / "downloads" / hashlib.sha256(url.encode()).hexdigest()[:16]
    return folder / (name or "download"), folder / ".sha256"


def _fetch(url: str, draft: Path) -> None:
    headers = {"User-Agent": "corpusdx", "Accept-Encoding": "identity"}
    try:
        with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response:
            if response.status_code != 200:
                pause = response.headers.get("Retry-After", "")
                raise _Failure(
                    f"the server answered {response.status_code} {response.reason}",
                    may_pass=response.status_code in _PASSING_STATUSES,
                    pause=min(int(pause), _LONGEST_PAUSE_SECONDS) if pause.isdecimal() else 0,
                )
            size = response.headers.get("Content-Length", "")
            with (
                draft.open("wb") as out,
                progress("Downloading", int(size) if size.isdecimal() else None) as advance,
            ):
                for block in response.iter_content(2**18):
                    advance(out.write(block))
                out.flush()
                os.fsync(out.fileno())
    except requests.exceptions.SSLError:
        cause = "no secure connection could be made; REQUESTS_CA_BUNDLE names your own certificates"
        raise _Failure(cause) from None
    except requests.exceptions.ProxyError:
        raise _Failure("the proxy could not be used") from None
    except requests.exceptions.ChunkedEncodingError:
        raise _Failure("the transfer was cut off") from None
    except (requests.Timeout, requests.ConnectionError) as error:
        is_silent = isinstance(error, requests.Timeout) or "timed out" in str(error)
        cause = f"no answer in {TIMEOUT_SECONDS:g} seconds" if is_silent else "no connection to the server"
        raise _Failure(cause) from None
    except requests.RequestException as error:
        raise _Failure(str(error).rstrip("."), may_pass=False) from None


def _fetch_patiently(url: str, draft: Path) -> None:
    for pause in (*PAUSES_SECONDS, None):
        try:
            return _fetch(url, draft)
        except _Failure as failure:
            if pause is None or not failure.may_pass:
                raise CorpusdxError(f"{url} could not be downloaded: {failure}.") from None
            log.info("%s: %s; trying again.", url, failure)
            time.sleep(max(pause, failure.pause))


def _check(source: Source) -> None:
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
    path, record = _place(url)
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
        _fetch_patiently(url, draft)
        _check(Source(draft, url))
        if validate:
            validate(draft)
        digest = sha256(draft)
        if recorded and digest != recorded:
            log.warning("%s now serves another file than at the last download.", url)
        draft.replace(path)
        record.write_text(digest, encoding="ascii")
        return path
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
    return all(path.is_file() for path in _place(url))


def forget(url: str) -> None:
    """Take a download out of the cache."""
    for path in _place(url):
        path.unlink(missing_ok=True)
