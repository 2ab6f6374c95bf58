"""`corpusdx export`: writes the public tables as files."""

from collections.abc import Iterable
from pathlib import Path

from corpusdx._base import StrPath, listed, one_of, replacing
from corpusdx._freshness import Freshness, warn_of_edited_project
from corpusdx._inputs import refuse_to_overwrite
from corpusdx._warehouse import Connection, literal, quoted, reading
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import log

_FORMATS = {"json": "format json, array true", "csv": "format csv, header true", "parquet": "format parquet"}


def _selected(name: str, kind: str, file_format: str, spreadsheet: bool) -> str:
    column = quoted(name)
    if kind in ("DOUBLE", "FLOAT") and file_format == "json":
        return f"case when isfinite({column}) then {column} end as {column}"
    if name.endswith("_key") and kind == "BIGINT" and (file_format == "json" or spreadsheet):
        # JavaScript and spreadsheets would round a 64-bit key.
        return f"{literal(chr(39) if spreadsheet else '')} || {column} as {column}"
    if kind == "VARCHAR" and spreadsheet:
        return rf"regexp_replace({column}, '^([=+@\t\r-])', '''\1') as {column}"
    return column


def _write(con: Connection, table: str, path: Path, file_format: str, spreadsheet: bool) -> None:
    described = con.execute(f"describe main.{quoted(table)}").fetchall()
    columns = ", ".join(_selected(name, kind, file_format, spreadsheet) for name, kind, *_ in described)
    with replacing(path) as draft:
        con.execute(
            f"copy (select {columns} from main.{quoted(table)} order by all) "
            f"to {literal(draft.absolute())} ({_FORMATS[file_format]})"
        )


def export(
    folder: StrPath,
    *,
    format: str = "json",
    tables: Iterable[str] = (),
    spreadsheet: bool = False,
    warehouse: StrPath | None = None,
) -> list[Path]:
    """Write each public table, or only `tables`, as a file in `folder`, and return the files.

    `format` is `json`, `csv` or `parquet`. With `spreadsheet`, CSV text that starts like a formula gets a
    leading apostrophe; without it, text is written exactly.
    """
    one_of(_FORMATS, "format", format)
    if spreadsheet and format != "csv":
        raise CorpusdxError("Only CSV can be written for a spreadsheet. Add --format csv.")
    chosen = listed(tables)
    with reading(warehouse) as con:
        freshness = Freshness(con)
        freshness.require("documents")
        warn_of_edited_project(con, warehouse)
        public = {name for name, built in freshness.built.items() if built.schema == "main"}
        for table in chosen:
            one_of(public, "built table", table)
        freshness.require(*chosen)
        if not chosen:
            chosen = sorted(freshness.marts())
            if stale := sorted(public - set(chosen)):
                log.warning("Left out, as they are stale: %s. Run `corpusdx build`.", ", ".join(stale))
        files = [Path(folder, f"{table}.{format}").expanduser() for table in chosen]
        refuse_to_overwrite(files, warehouse, con)
        for table, path in zip(chosen, files, strict=True):
            _write(con, table, path, format, spreadsheet)
    log.info("Wrote %d tables to %s.", len(files), folder)
    return files
