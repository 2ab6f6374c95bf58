"""Warns of the predictions that the models leave out or that cannot be right."""

from corpusdx._decide.scoped_warehouse import ScopedWarehouse, some
from corpusdx._decide.score.system import System


def complete_account(scoped: ScopedWarehouse, system: System) -> None:
    (counts,) = scoped.run("score/account", key=system.key)
    first_mismatch = counts.pop("first_mismatch")
    system.account["annotations"] |= counts
    # A string that a model repeats with another identifier, or in other letters, is no fault of the file.
    if counts["duplicates"] and not system.grounding:
        system.warn("duplicate_predictions", f"repeated predictions count once: {counts['duplicates']:,}.")
    if counts["text_mismatches"]:
        system.warn_of_mismatches(counts["text_mismatches"], first_mismatch)
    _warn_of_labels(scoped, system)
    _warn_of_links(scoped, system)
    sql = (
        "select why_zero, string_agg(measure, ', ' order by measure) as measures from system_scores "
        "where run_key = $key and why_zero is not null group by why_zero order by measures"
    )
    for row in scoped.rows(sql, key=system.key):
        system.warn(
            "zero_score", f"the score is zero by {row['measures']}. Likely reason: {row['why_zero']}."
        )


def _warn_of_labels(scoped: ScopedWarehouse, system: System) -> None:
    def labels(column: str, rows: str) -> list[str]:
        sql = f"select distinct {column} from {rows} run_key = $key and {column} is not null order by 1"
        return scoped.column(sql, key=system.key)

    if dropped := labels("given_label", "int_ruled_predictions where is_dropped and"):
        system.warn("dropped_labels", f"the corpus's label rules leave out {some(dropped)}, here too.")
    if not system.compares_labels:
        return
    gold, predicted = (
        set(labels("label", f"{rows} where")) for rows in ("int_run_gold", "int_scoped_predictions")
    )
    of_corpora = scoped.column(
        "select distinct label from scope_mentions where corpus in (select corpus from gold_documents)"
    )
    if foreign := sorted(predicted.difference(of_corpora)):
        system.warn_of_foreign_labels(foreign, sorted(gold))
    if not (unpredicted := sorted(gold - predicted)):
        return
    advice = ""
    if predicted & gold:
        scopes = scoped.run("score/fitting_scopes", labels=sorted(predicted & gold))
        advice = (
            f" To score only what is predicted, give --scope {scopes[0]['scope']}."
            if scopes
            else " To score only what is predicted, declare a scope of those labels and give --scope."
        )
    elif outside := sorted(set(labels("label", "int_ruled_predictions where")) - predicted):
        advice = f" The predictions of {some(outside)} are outside the scope; see --label-map."
    system.warn("unpredicted_labels", f"nothing is predicted as {some(unpredicted)}: all are misses.{advice}")


def _warn_of_links(scoped: ScopedWarehouse, system: System) -> None:
    sql = (
        "select distinct split_part(unnest(concepts), ':', 1) from int_run_annotations "
        "where run_key = $key and is_gold = $is_gold order by 1"
    )
    gold, predicted = (scoped.column(sql, key=system.key, is_gold=side) for side in (True, False))
    if gold and (foreign := [resource for resource in predicted if resource not in gold]):
        system.warn(
            "unknown_resources",
            f"no link to {some(foreign)} can be right, as the gold links only to {some(gold)}.",
        )
