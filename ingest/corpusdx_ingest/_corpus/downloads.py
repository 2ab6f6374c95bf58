"""Downloading the files of a recipe."""

from collections.abc import Sequence
from pathlib import Path

from corpusdx_ingest._base import CorpusdxError
from corpusdx_ingest._files import download


def download_all(urls: Sequence[str], *, refresh: bool) -> list[Path]:
    try:
        return [download(url, refresh=refresh) for url in urls]
    except CorpusdxError as error:
        raise CorpusdxError(f"{error} If you have a copy of the corpus, name it with --from.") from None
