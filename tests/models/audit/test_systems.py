"""What several stored systems agree on against the gold."""

from pathlib import Path

import duckdb

from support import cli, pubtator, quick_build

TEXT = "Notes\n{}, {}, {}, {}, {}, {} and {}"
GOLD = ["[gout|Disease|X:1]", "[woad|Disease|X:2]", "[ague|Disease|X:3]", "dry [rot|Disease|X:4]", "itch"]
GOLD += ["[pox|Disease|X:6]", "[alum|Chemical|X:7]"]
OTHER = ["gout", "[woad|Chemical|X:2]", "[ague|Disease|X:9]", "[dry rot|Disease|X:4]", "[itch|Disease|X:5]"]


def test_two_systems_that_agree_against_the_gold_give_a_candidate_with_their_fix():
    runs = {
        "first": [*OTHER, "pox", GOLD[6]],
        # Only one of its two runs misses the pox.
        "second/a": [*OTHER, "pox", GOLD[6]],
        "second/b": [*OTHER, *GOLD[5:]],
        # It predicts no disease, so it has no say on them.
        "chemist": ["gout", "woad", "ague", "dry rot", "itch", "pox", GOLD[6]],
    }
    Path("test.txt").write_text(pubtator({1: TEXT.format(*GOLD)}))
    cli("ingest", "corpus", "notes", "test.txt")

    def ask(sql):
        with duckdb.connect("warehouse.duckdb", read_only=True) as con:
            return con.execute(sql).fetchall()

    summary = "select distinct candidates, not_checked from audit_summary where kind = 'systems_disagree'"
    quick_build("warehouse.duckdb", "audit_summary")
    assert ask(summary) == [(None, "no_systems")]
    assert ask("select table_name from duckdb_tables() where table_name like 'int_run%'") == []

    for number, (name, marks) in enumerate(runs.items()):
        Path(f"run{number}.txt").write_text(pubtator({1: TEXT.format(*marks)}))
        cli("ingest", "system", name, "notes/test", f"run{number}.txt")
    quick_build("warehouse.duckdb", "audit_summary")
    assert ask(summary) == [(5, None)]
    assert ask(
        "select mention, detail, suggested_fix, suggested_start, suggested_label, suggested_link "
        "from audit_candidates order by span_start"
    ) == [
        ("gout", "2 of 2 systems leave it bare", "remove", None, None, None),
        ("woad", "2 of 3 systems label it Chemical", "relabel", None, "Chemical", None),
        ("ague", "2 of 2 systems link it to X:9", "relink", None, None, "X:9"),
        ("rot", "2 of 2 systems give it the same other ends", "move", 24, None, None),
        ("itch", "2 of 2 systems annotate it", "add", None, "Disease", None),
    ]
