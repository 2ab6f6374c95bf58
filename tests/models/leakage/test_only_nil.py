"""Files without links often fill the identifier column with `-1` or `-`."""

import pytest

from corpusdx import query

LINKED = {"1": "[gout|Disease|D000001] and [flu|Disease|D000002]"}
FILLED = {"2": "[gout|Disease|-1], [mumps|Disease|-] and [rash|Disease|-1]"}


@pytest.mark.parametrize("convention", ["paper", "strict"])
def test_a_side_with_nothing_but_nil_has_no_concepts_to_compare(build, convention):
    corpora = {"blind": {"train": LINKED, "test": FILLED}, "turned": {"train": FILLED, "test": LINKED}}
    build(corpora, "overlap", "evidence", convention=convention)

    def values(columns, table, where="true"):
        rows = query(f"select {columns} from {table} where scope = 'all' and {where} order by all")
        return [tuple(row.values()) for row in rows]

    assert values("right_bundle, stratum, annotations", "novelty") == [
        ("blind/test", "memorized", 1),
        ("blind/test", "unseen", 2),
        ("turned/test", "memorized", 1),
        ("turned/test", "unseen", 1),
    ]
    assert values("mention", "refined_test_set") == [("flu",), ("mumps",), ("rash",)]
    assert values("correct, accuracy", "lookup_baseline") == 2 * [(None, None)]
    assert values("containment, seen_rate", "overlap", "level = 'identifier'") == 2 * [(None, None)]
    assert values("concepts", "evidence", "bundle = 'blind/test'") == [(None,)]
