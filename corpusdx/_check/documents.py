"""Documents that a corpus shares: between its splits, inside one, and with other corpora."""

from corpusdx._check.gate import Gate

_LEAKS = """
with splits as (select bundle, role, split_order from bundles where kind = 'split')
select
    document_key as item,
    leaks.split,
    document_id,
    left_bundle as match_bundle,
    left_document_id as match_document_id,
    reason,
    similarity
from leaked_documents as leaks
inner join splits as own on right_bundle = own.bundle
inner join splits as matched on left_bundle = matched.bundle
where leaks.corpus = $corpus and """
_EARLIER = "left_corpus = $corpus and matched.split_order < own.split_order and "

_EMPTY = """
select right_bundle as item, right_bundle as bundle, cast(null as varchar) as document_id
from leakage_matrix
where right_corpus = $corpus and left_bundle = right_bundle and documents = 0
"""
_RESTARTED = """
select document_key as item, split, document_id
from documents inner join document_identities using (document_key)
where corpus = $corpus and is_restart and regexp_matches(document_id, '^[^0-9]*0*1$')
"""


def _between_splits(gate: Gate, threshold: float) -> None:
    limit = gate.settings.fail_similarity
    gate.judge(
        "shared_documents",
        "fail",
        f"{_LEAKS}{_EARLIER}not is_sentence and (reason in ('same_id', 'same_text') or "
        "(reason = 'near_duplicate' and similarity >= $limit))",
        {"limit": limit},
        problem=f"{{}} with the id or text of one in an earlier split, or a similarity of {limit:g} or more.",
        clean=f"No two splits share a document by id, by text, or by a similarity of {limit:g} or more.",
    )
    gate.judge(
        "near_duplicates",
        "warn",
        f"{_LEAKS}{_EARLIER}not is_sentence and reason = 'near_duplicate' and similarity < $limit",
        {"limit": limit},
        problem=f"{{}} with a similarity from {threshold:g} to under {limit:g} to one in an earlier split.",
        clean=f"No two splits share a weaker near-duplicate (similarity {threshold:g} or more).",
    )
    gate.judge(
        "shared_articles",
        "warn",
        f"{_LEAKS}{_EARLIER}reason = 'same_article'",
        problem="{} from an article that has another part in an earlier split.",
    )
    gate.judge(
        "shared_sentences",
        "warn",
        f"{_LEAKS}{_EARLIER}is_sentence and reason <> 'same_article'",
        problem="{} with a copy or near-duplicate in an earlier split. Sentences stand for documents here, "
        "so shared documents cannot be told from stock phrases.",
        noun="sentence",
    )
    gate.judge(
        "restarted_ids",
        "warn",
        _RESTARTED,
        problem="The ids count from the start again in {}, so those were compared by text and article only.",
        noun="split",
    )


def check_documents(gate: Gate, threshold: float) -> None:
    [(splits,)] = gate.con.execute("select splits from corpora where corpus = ?", [gate.corpus]).fetchall()
    if splits > 1:
        _between_splits(gate, threshold)
    else:
        gate.add("shared_documents", "pass", "The corpus has one split, so there are no splits to compare.")
    gate.judge("empty_splits", "warn", _EMPTY, problem="{} without any document.", noun="split")
    # The strict convention hides a repeat from the leakage tables, but not from the findings.
    repeats = "select 1 from findings where corpus = ? and kind = 'repeated_document' limit 1"
    has_repeats = gate.con.execute(repeats, [gate.corpus]).fetchall()
    gate.judge(
        "duplicates_in_split",
        "warn",
        f"{_LEAKS}left_bundle = right_bundle and reason <> 'same_article'",
        problem="{} with a copy or near-duplicate in the same split.",
        clean=None if has_repeats else "No split holds a document twice.",
    )


def check_other_corpora(gate: Gate, unbuilt: set[str]) -> None:
    if unbuilt:
        names = ", ".join(sorted(unbuilt))
        gate.add(
            "other_corpora", "warn", f"Not checked until `corpusdx build`, as these have changed: {names}."
        )
        return
    [(others,)] = gate.con.execute("select count(*) - 1 from corpora").fetchall()
    gate.judge(
        "other_corpora",
        "warn",
        f"{_LEAKS}left_corpus <> $corpus and (own.role <> 'train' or matched.role <> 'train')",
        problem="{} with a match in another corpus. Before training on both, see the table exclusion_list.",
        clean="No document is in another corpus of the warehouse, train splits aside." if others else None,
    )
