"""A run's errors: counted for the answer, and written to a file in their context."""

import csv
from pathlib import Path

from corpusdx._base import replacing, to_json
from corpusdx._decide.scoped_warehouse import Row, ScopedWarehouse
from corpusdx._warehouse import named_rows

OUTCOMES = ("correct", "wrong_link", "wrong_label", "wrong_boundary", "missed", "spurious")

_ERRORS = """
select * exclude (run_key, system, run, bundle, scope, document_key) from system_scope_outcomes
where run_key = ? and outcome <> 'correct'
order by string_errors desc, lower(coalesce(mention, predicted_mention)),
    document_id, span_start, predicted_start
"""


def error_counts(scoped: ScopedWarehouse, key: str, has_terminologies: bool) -> Row:
    sql = "select outcome, count(*) from int_run_outcomes where run_key = ? group by all"
    counts = dict(scoped.con.execute(sql, [key]).fetchall())
    distances = (
        "select relation, distance, count(*) as links from system_link_distances where run_key = $key "
        "group by all order by distance, relation"
    )
    inventions = (
        "select kind, value, document_id, mention, file, line from system_inventions where run_key = $key "
        "order by kind desc, document_id, value"
    )
    return {
        "outcomes": {outcome: counts.get(outcome, 0) for outcome in OUTCOMES},
        "link_distances": scoped.rows(distances, key=key)
        if has_terminologies and "wrong_link" in counts
        else [],
        "inventions": scoped.rows(inventions, key=key),
    }


def write_errors(scoped: ScopedWarehouse, key: str, path: Path) -> None:
    """Write JSON, JSON Lines or TSV if the name ends so, else CSV. The strings that fail most come first."""
    columns, rows = named_rows(scoped.con.execute(_ERRORS, [key]))
    ending = path.suffix.lower()
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        if ending == ".json":
            file.write(to_json(rows) + "\n")
        elif ending == ".jsonl":
            file.writelines(to_json(row, None) + "\n" for row in rows)
        else:
            writer = csv.writer(file, delimiter="\t" if ending == ".tsv" else ",")
            writer.writerows([columns, *(map(_as_text, row.values()) for row in rows)])


def _as_text(cell: object) -> object:
    """A spreadsheet would take a context that starts with a sign for a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell
