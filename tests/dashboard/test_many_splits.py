"""Of a corpus with many splits, the report holds the main pairs and the worst leaks, and says so."""

from pathlib import Path

import pytest

import corpusdx
from corpusdx._publish.extract_queries import queries
from corpusdx._publish.extracts import exported
from support import cli, quick_build
from support.loading import abstracts, write


@pytest.fixture(scope="module")
def whole(invented):
    return exported(invented("many_splits"), text=True, all_pairs=True)


@pytest.fixture(scope="module")
def cut(invented):
    return exported(invented("many_splits"), text=True, all_pairs=False)


def pairs_in(rows, corpus):
    pairs = {(row["left_bundle"], row["right_bundle"]) for row in rows}
    return {pair for pair in pairs if pair[1].startswith(f"{corpus}/")}


def test_only_the_corpus_of_many_splits_loses_pairs(whole, cut):
    assert [len(pairs_in(whole.extracts["overlap"].rows, name)) for name in ("few", "many")] == [3, 66]
    assert len(pairs_in(cut.extracts["overlap"].rows, "few")) == 3
    assert pairs_in(cut.extracts["overlap"].rows, "many") == {("many/train", "many/test")}


def test_the_worst_leaks_the_main_pair_and_the_test_splits_matches_elsewhere_stay(whole, cut):
    for name in ("leakage_matrix", "leaked_documents"):
        kept = pairs_in(cut.extracts[name].rows, "many")
        assert kept >= {("many/site8", "many/site9"), ("many/train", "many/test"), ("few/train", "many/test")}
        assert len(kept) <= 24
    # Each of 12 splits has a match in the 14 others.
    ((corpus, note),) = cut.extracts["leakage_matrix"].cut_notes
    assert corpus == "many" and note.startswith(
        f"168 pairs of splits of many share documents. Only {len(kept)} "
    )


def test_the_rows_kept_are_unchanged_and_every_loss_is_told(whole, cut):
    for name, extract in cut.extracts.items():
        everything = whole.extracts[name].rows
        assert not whole.extracts[name].cut_notes
        if queries()[name].pairs:
            kept = pairs_in(extract.rows, "many") | pairs_in(everything, "few")
            everything = tuple(row for row in everything if (row["left_bundle"], row["right_bundle"]) in kept)
            assert [corpus for corpus, _ in extract.cut_notes] == ["many"], name
        assert extract.rows == everything, name


def test_folds_are_all_main_pairs_so_none_is_said_to_be_missing():
    write({f"c/fold{n}.txt": abstracts(n) for n in range(1, 12)})
    cli("ingest", "corpus", "c", "c")
    data = exported(quick_build("warehouse.duckdb"), text=True, all_pairs=False)
    assert len(pairs_in(data.extracts["overlap"].rows, "c")) == 11
    assert not data.extracts["overlap"].cut_notes


def test_all_pairs_gives_the_rest(invented):
    warehouse = invented("many_splits")
    short = corpusdx.report("short.html", warehouse=warehouse).read_text(encoding="utf-8")
    cli("report", "--all-pairs", "--warehouse", warehouse)
    full = Path("report.html").read_text(encoding="utf-8")
    assert "Of the many pairs of splits of many," in short and '"site1-site2"' not in short
    assert "--all-pairs" not in full and '"site1-site2"' in full


def test_the_page_says_so_while_the_corpus_is_chosen(invented, read):
    reader = read(invented("many_splits"), "view=overlap")
    notes = [note for panel in reader.panels().values() for note in panel["notes"]]
    assert any(note.startswith("Of the 66 pairs of splits of many, only the main ones") for note in notes)
    assert not any(
        "--all-pairs" in str(panel) for panel in reader.go("view=overlap&bundle=few").panels().values()
    )
