"""The files of a pile, and how each is to be read."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from corpusdx_ingest._base import CorpusdxError, InputError, limits, storable
from corpusdx_ingest._files import StrPath, plain_files, reaching, root_name
from corpusdx_ingest._formats import GENERAL, PLAIN_TEXT, candidates, detect, formats, pick, plain
from corpusdx_ingest._pile.source import PileSource

_PACKED = re.compile(r"\.(?:gz|zst|zstd)$")
_STANDOFF = (".ann", ".a1", ".a2", ".conf")
_TABLES = (".csv", ".tsv", ".json", ".arrow")
_XML_KINDS = {
    **dict.fromkeys(("PubmedArticleSet", "PubmedArticle", "PubmedBookArticle"), "pubmed"),
    **dict.fromkeys(("article", "pmc-articleset"), "jats"),
}
# These formats hold no texts, or might take prose for their own and lose some of it.
_NOT_FOR_PILES = GENERAL - {"tokens-tags", "text-spans", "spacy", "uima-xmi", "webanno-tsv"}
_FIRST_RECORDS = 20


class PileFile(NamedTuple):
    path: Path
    name: str
    size: int
    kind: str
    """`jsonl`, `parquet`, `pubmed`, `jats`, `prose`, `archive`, `skipped`, or the name of a corpus format."""
    text_columns: tuple[str, ...] = ()
    id_column: str | None = None
    why_skipped: str | None = None

    def source(self) -> PileSource:
        return PileSource(self.path, self.name)


class _NoTextColumn(InputError):
    pass


def _first_keys(source: PileSource) -> dict[str, bool] | None:
    """The keys of the first records of JSON Lines, each with whether it holds text; else None."""
    keys: dict[str, bool] = {}
    with source.open_leniently(source.unicode_encoding()) as stream:
        for _ in range(_FIRST_RECORDS):
            line = stream.readline(limits.LINE_CHARACTERS)
            with suppress(ValueError, RecursionError):
                # An indented object is a part of a larger document.
                if line.startswith("{") and isinstance(record := json.loads(line), dict):
                    for key, value in record.items():
                        keys[key] = keys.get(key, False) or isinstance(value, str)
    return keys or None


def _parquet_keys(source: PileSource) -> dict[str, bool]:
    with source.packed() as stream:
        schema = pq.read_schema(stream)
    kinds = (one.type.value_type if pa.types.is_dictionary(one.type) else one.type for one in schema)
    return {
        name: "string" in str(kind) and not kind.num_fields
        for name, kind in zip(schema.names, kinds, strict=True)
    }


def _text_columns(keys: dict[str, bool], named: Sequence[str]) -> tuple[str, ...]:
    texts = [key for key, is_text in keys.items() if is_text]
    if named:
        return tuple(named) if set(named) <= set(texts) else ()
    if (column := pick("text", texts, {})) is None:
        return ()
    # A title, an abstract and a body are one text.
    parts = [key for name in ("title", "abstract") for key in texts if plain(key) == name and key != column]
    return (*parts, column)


def _corpus_format(source: PileSource) -> str | None:
    with suppress(InputError):
        if (found := detect(source)) and not found.is_standoff and found.name not in _NOT_FOR_PILES:
            return found.name
    return None


def _of_records(file: PileFile, keys: dict[str, bool], named: Sequence[str]) -> PileFile:
    if columns := _text_columns(keys, named):
        ids = [
            key for key in (*candidates("document", keys, {}), "url") if key in keys and key not in columns
        ]
        return file._replace(text_columns=columns, id_column=next(iter(ids), None))
    if not named and (format := _corpus_format(file.source())):
        return file._replace(kind=format)
    cause = f"has no column of text called {' and '.join(named)}" if named else "has no column of text"
    raise _NoTextColumn(file.name, None, f"{cause}. It has {', '.join(keys)}. Name one with --text-column.")


def _classify(file: PileFile, named: Sequence[str]) -> PileFile:
    source = file.source()
    head, ending = source.head(), Path(_PACKED.sub("", file.name.lower())).suffix
    if head.startswith("PAR1"):
        return _of_records(file._replace(kind="parquet"), _parquet_keys(source), named)
    if not head.strip() or ending in _STANDOFF:
        return file
    if ending in (".tar", ".tgz", ".zip") or file.name.lower().endswith((".tar.bz2", ".tar.xz")):
        return file._replace(kind="archive")
    if (head.lstrip().startswith("{") or ending in (".jsonl", ".ndjson")) and (keys := _first_keys(source)):
        return _of_records(file._replace(kind="jsonl"), keys, named)
    if kind := _XML_KINDS.get(root_name(source) or "") or _corpus_format(source):
        return file._replace(kind=kind)
    if ending in (*_TABLES, ".jsonl", ".ndjson"):
        if formats()[PLAIN_TEXT].detect(source) or named:
            return file._replace(kind=PLAIN_TEXT, text_columns=tuple(named))
        cause = f"has no column of text. It starts with {head[:200].splitlines()[0]!r}."
        raise _NoTextColumn(file.name, 1, f"{cause} Name one with --text-column.")
    if "\0" in head or head.startswith("%PDF"):
        return file._replace(why_skipped="It is a binary file, so it was not scanned.")
    return file._replace(kind="prose")


def classify(path: Path, name: str, text_columns: Sequence[str], *, is_alone: bool = False) -> PileFile:
    """Tell the file's kind. One that cannot be read is `skipped`, but a table without text is refused."""
    file = PileFile(path, name, 0, "skipped")
    try:
        file = file._replace(size=path.stat().st_size)
        return _classify(file, text_columns)
    except (InputError, OSError, pa.ArrowException) as error:
        # Folders of data often have a small JSON file that describes them.
        if isinstance(error, _NoTextColumn) and (is_alone or not name.lower().endswith(".json")):
            raise
        return file._replace(why_skipped=f"It was not scanned: {getattr(error, 'cause', error)}")


def find_pile(paths: Iterable[StrPath], text_columns: Sequence[str]) -> list[PileFile]:
    """Each file once, in the order of the names."""
    found = {str(path): path for given in paths for path in plain_files(given)}
    files = []
    for name, path in sorted(found.items()):
        with reaching(path):
            files.append(classify(path, storable(name), text_columns, is_alone=len(found) == 1))
    if all(file.kind == "skipped" for file in files):
        why = next((f" {file.name}: {file.why_skipped}" for file in files if file.why_skipped), "")
        raise CorpusdxError(f"The pile has no text to scan.{why}")
    return files
