"""Hashes of the raw tables' content, for each input, bundle and scope."""

from typing import NamedTuple

from corpusdx._warehouse.connection import Connection, literal
from corpusdx._warehouse.settings import set_setting

_SETTINGS = ("convention", "near_duplicate_threshold", "sample_size", "sample_seed", "own_models")
"""The single settings that models depend on. Each counts as a source of its own."""
_UNREAD = ("corpusdx", "models", "hashes", "settings", "fetched", "file_orders")

# The kind of part that a table's rows belong to, by the first of these columns that it has.
_PARTS = {
    "run_key": ("'system'", "run_key"),
    "pile": ("'pile'", "pile"),
    "input_kind": ("input_kind", "input_name"),
    "input_name": ("'metadata'", "input_name"),
    "terminology": ("'terminology'", "terminology"),
    "bundle": ("'bundle'", "bundle"),
    "left_bundle": ("'bundle'", "unnest([left_bundle, right_bundle])"),
    "scope": ("'scope'", "scope"),
    "corpus": ("'corpus'", "corpus"),
}


class Part(NamedTuple):
    kind: str
    name: str


Hashes = dict[tuple[str, Part], str]
"""By source and part."""


def row_hash(row: str) -> str:
    """SQL for a hash of a row. DuckDB's quicker `hash` often misses a change of two bytes in a string."""
    return f"md5_number_lower({row}::varchar)"


def _is_large(table: str, columns: list[str]) -> bool:
    keys = {"document_key", "terminology", "input_name", "run_key"}
    return table == "link_identifiers" or ("input_kind" not in columns and bool(keys & set(columns)))


def update_hashes(con: Connection) -> None:
    """Bring the hashes up to date with the raw tables. Each transaction that may change those ends so."""
    tables = con.execute(
        f"""select table_name, list(column_name), table_oid in (select view_oid from duckdb_views())
        from duckdb_columns()
        where database_name = current_database() and schema_name = 'raw' and table_name not in {_UNREAD}
        group by all"""
    ).fetchall()
    # An input that was loaded anew has lost its hashes: see `mark_changed` in corpusdx_ingest.
    unhashed = con.execute(
        "select input_kind, input_name from raw.inputs "
        "except select part_kind, part from raw.hashes where state is null"
    ).fetchall()
    kept, selects = (
        [""],
        [f"select null, setting, '', '', value from raw.settings where setting in {_SETTINGS}"],
    )
    for table, columns, is_parquet in tables:
        kind, name = next((part for column, part in _PARTS.items() if column in columns), ("''", "''"))
        is_large = _is_large(table, columns) and not is_parquet
        content = "hash(whole)" if is_large else row_hash("whole")
        rows = f"select {kind} as kind, {name} as name, {content} as content from raw.{table} as whole"
        if table == "inputs":
            # Models ask this table only whether metadata is loaded. A run or pile must not make them stale.
            rows += " where input_kind not in ('system', 'pile')"
        elif is_parquet:
            # The fingerprint stands for the shards, which may be far too large to read for this.
            rows = f"select input_kind as kind, input_name as name, {row_hash('fingerprint')} as content"
            rows += " from raw.inputs where input_kind = 'corpus'"
        elif is_large:
            kept.append(table)
            if not (names := [literal(one) for its_kind, one in unhashed if literal(its_kind) == kind]):
                continue
            rows += f" where {name} in ({', '.join(names)})"
            # The quick hash is safe beside the fingerprint of the files that the rows come from.
            rows += f" union all select input_kind, input_name, {row_hash('fingerprint')} from raw.inputs"
            rows += f" where input_kind = {kind} and input_name in ({', '.join(names)})"
        selects.append(
            f"select null, '{table}', kind, name, sum(content)::varchar from ({rows}) group by all"
        )
    con.execute(f"delete from raw.hashes where state is null and source not in {kept}")
    con.execute(f"insert into raw.hashes {' union all '.join(selects)}")

    [(state,)] = con.execute(
        f"select sum({row_hash('whole')})::varchar from raw.hashes as whole where state is null"
    ).fetchall()
    set_setting(con, "state", state)
    con.execute(
        f"""delete from raw.hashes
        where state = '{state}' or state not in (select state from raw.models where state is not null)
            and state is not null;
        insert into raw.hashes select * replace ('{state}' as state) from raw.hashes where state is null"""
    )


def stored_hashes(con: Connection) -> dict[str | None, Hashes]:
    """The hashes of each state; under None, those of the present content."""
    states: dict[str | None, Hashes] = {}
    for state, source, kind, name, content in con.execute("from raw.hashes").fetchall():
        states.setdefault(state, {})[source, Part(kind, name)] = content
    return states
