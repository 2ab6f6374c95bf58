"""Downloading the terminologies that are known by name."""

import datetime
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from corpusdx_ingest._base import CorpusdxError, InputError, nearest
from corpusdx_ingest._files import Source, download, is_cached
from corpusdx_ingest._terminology.formats import detect


@cache
def catalogue() -> dict[str, Any]:
    return dict(yaml.safe_load(files(__package__).joinpath("catalogue.yml").read_text(encoding="utf-8")))


def _validate(url: str, path: Path) -> None:
    if not detect(Source(path, url)):
        raise InputError(url, None, "the server sent a file that is not a terminology.")


def _download_any(urls: list[str], name: str, page: str | None, refresh: bool) -> Path:
    failures = []
    for url in sorted(urls, key=lambda url: not is_cached(url)):
        try:
            return download(url, refresh=refresh, validate=partial(_validate, url))
        except CorpusdxError as error:
            failures.append(str(error))
    where = f" from {page}" if page else ""
    failures.append(f"Download it yourself{where}, and run `corpusdx ingest terminology {name} PATH...`.")
    raise CorpusdxError("\n".join(failures))


def fetch(name: str, year: int | None, *, refresh: bool) -> list[Path]:
    """Download a terminology of the catalogue and return its files. With a year, any name stands for MeSH."""
    entry = catalogue().get("mesh" if year is not None and name not in catalogue() else name)
    if entry is None:
        raise CorpusdxError(
            f"Give the files of {name!r}: it cannot be downloaded. {nearest(name, catalogue())}"
        )
    if year is not None and entry is not catalogue()["mesh"]:
        raise CorpusdxError(f"Only MeSH has a choice of year. For another release of {name}, give its file.")
    year = datetime.date.today().year if year is None else year
    fields = {"year": year, "year_folder": "1999-2010" if year <= 2010 else year}
    return [
        _download_any([url.format(**fields) for url in urls], name, entry.get("page"), refresh)
        for urls in entry["files"]
    ]
