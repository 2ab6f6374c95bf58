"""Which documents and annotations `write` chooses, and what its manifest says."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

import corpusdx
from corpusdx import CorpusdxError
from support import cli, quick_build
from support.round_trip import MARTS


@pytest.fixture
def write(warehouse):
    def run(*bundles, **options):
        return corpusdx.write(bundles, **{"out": "out", "to": "jsonl", "warehouse": warehouse} | options)

    return run


def records(split):
    return [json.loads(line) for line in Path(f"out/{split}.jsonl").read_bytes().splitlines()]


def ids(split):
    return [record["id"] for record in records(split)]


def mentions(split):
    return [(span["text"], span["link"]) for record in records(split) for span in record["spans"]]


def left_out(answer, *keys):
    return [tuple(row[key] for key in ("source_id", *keys)) for row in answer["left_out"]]


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


def test_a_merge_has_unique_ids_and_says_what_each_source_annotated(write):
    answer = write("ailments", "genes", label_map={"Trace metal": "Chemical", "Gene": "Protein"})
    assert ids("train") == [
        *("99000001", "99000002", "99000002-2", "99000003", "99000005", "99000006"),
        *("chain0", "chain1", "chain2", "chain3", "twice", "twice-2"),
    ]
    assert ids("test") == ["99000004", "99000005-2"]
    assert {(one["source"], *one["annotated_labels"]) for one in records("train")} == {
        ("ailments", "Chemical", "Disease"),
        ("genes", "Protein"),
    }
    assert {span["label"] for one in records("train") for span in one["spans"]} == {
        "Disease",
        "Chemical",
        "Protein",
    }
    assert [(row["kind"], row["annotations"]) for row in answer["changes"]] == [("relabelled", 3)]
    assert {row["kind"]: row["count"] for row in answer["losses"]} == {"id": 3, "link_remarks": 1}


def test_a_corpus_that_is_only_converted_keeps_its_ids(write):
    write("ailments")
    assert ids("train") == ["99000001", "99000002", "99000002", "99000003"]


def test_labels_are_mapped_once_and_a_slip_is_named(write):
    answer = write(
        "ailments/train", label_map={"Disease": "Trace metal", "Trace metal": "Disease", "Diseas": "X"}
    )
    assert [span["label"] for span in records("train")[0]["spans"]] == ["Trace metal", "Disease"]
    assert "'Diseas'" in answer["warnings"][0]["message"]


def test_the_label_rules_of_a_corpus_are_applied_and_counted(write):
    answer = write("ruled")
    assert [[span["label"] for span in one["spans"]] for one in records("train")] == [["Ailment"], []]
    assert {row["kind"]: row["annotations"] for row in answer["changes"]} == {
        "label_rule": 1,
        "renamed_by_rule": 1,
    }


def test_two_labels_never_become_one_unasked(write):
    with pytest.raises(CorpusdxError, match="'Trace metal' and 'Trace_metal' would both be"):
        write("ailments", to="conll", label_map={"Disease": "Trace_metal"})


def test_matches_are_left_out_with_their_reasons(write):
    answer = write("ailments/train", "genes", without_matches="ailments/test")
    assert left_out(answer, "reason", "match_reason", "match_document_id") == [
        ("99000003", "match", "same_text", "99000004"),
        ("99000005", "match", "same_id", "99000005"),
    ]
    assert len(ids("train")) == 10
    assert answer["warnings"] == []


def test_a_split_is_no_match_of_itself(write):
    answer = write("ailments", without_matches="ailments/test")
    assert left_out(answer) == [("99000003",)]
    assert [warning["kind"] for warning in answer["warnings"]] == ["matched_bundle_written"]
    assert left_out(write("ailments/test", without_matches="ailments/train")) == [("99000004",)]


def test_each_duplicate_gives_way_to_a_written_document_and_test_data_stays(write):
    answer = write("genes", "ailments", deduplicate=True)
    assert left_out(answer, "source", "match_bundle", "match_document_id") == [
        ("99000005", "genes", "ailments/test", "99000005"),
        ("chain1", "genes", "genes/train", "chain0"),
        ("chain3", "genes", "genes/train", "chain2"),
        ("99000002", "ailments", "ailments/train", "99000002"),
        ("99000003", "ailments", "ailments/test", "99000004"),
    ]


def test_a_scope_drops_annotations_but_no_document(write):
    answer = write("ailments/train", "genes", scope="disease")
    assert len(ids("train")) == 12
    assert [text for text, _ in mentions("train")] == ["Gout", "Ague", "Ague", "hay itch"]
    assert records("train")[-1]["annotated_labels"] == []
    assert [(row["kind"], row["annotations"]) for row in answer["changes"]] == [("scope", 3)]


def test_the_refined_test_set(write):
    write("ailments/test", refine_against="ailments/train")
    assert mentions("test") == [
        ("Podagra", "MESH:D006073"),
        ("croup", "MESH:D003440"),
        ("croup", "MESH:D003441|NIL"),
    ]
    with pytest.raises(CorpusdxError, match="There is one against ailments/train"):
        write("ailments/test", refine_against="genes")


def test_the_strict_convention_lists_what_it_hides_and_keeps_nil(write, strict_warehouse):
    answer = write("ailments", warehouse=strict_warehouse)
    assert left_out(answer, "reason") == [("99000002", "repeat")]
    assert ("hay itch", "NIL") in mentions("test")
    assert ("croup", "MESH:D003441|NIL") in mentions("test")
    parts = corpusdx.query(
        "select count(*) as n from raw.annotations where is_part", warehouse=strict_warehouse
    )
    [change] = write("random", warehouse=strict_warehouse)["changes"]
    assert (change["kind"], change["annotations"]) == ("composite_part", parts[0]["n"])


def test_proposed_folds_are_written_and_read_back(write, warehouse):
    answer = corpusdx.resplit("ailments", freeze="test", folds=2, out="folds.csv", warehouse=warehouse)
    assert left_out(write("ailments", splits="folds.csv"), "reason") == [("99000003", "no_split")]
    assert sorted([ids("fold1"), ids("fold2")]) == [["99000001"], ["99000002", "99000002-2"]]
    corpusdx.ingest_corpus("back", ["out"])
    counts = corpusdx.query("select split, count(*) from raw.documents group by all")
    assert dict(row.values() for row in counts) == answer["sizes"]


def test_the_manifest_gives_sources_losses_and_what_was_never_stored(write, folder):
    answer = write("ailments/train", to="conll")
    manifest = json.loads(Path("out/manifest.json").read_text())
    first = manifest.pop("documents")[0]
    assert manifest | {"folder": "out"} == answer
    source = (folder / "ailments/train.txt").read_bytes()
    assert manifest["sources"][0]["files"] == [
        {"file": "train.txt", "bytes": len(source), "sha256": hashlib.sha256(source).hexdigest()}
    ]
    assert manifest["splits"][0]["sha256"] == hashlib.sha256(Path("out/train.conll").read_bytes()).hexdigest()
    assert [row["message"] for row in manifest["not_stored"]] == ["Relations are not read."]
    assert [one["mention"] for one in first["losses"]["links"]] == ["Gout", "zinc"]
    assert first["losses"]["label"][0]["label"] == "Trace_metal"
    assert {row["kind"]: row["count"] for row in manifest["losses"]}["links"] == 5


@pytest.mark.parametrize("to", ["brat", "parquet"])
def test_the_same_input_gives_the_same_bytes(write, warehouse, to):
    write("random", "genes", to=to)
    write("random", "genes", to=to, out="again", warehouse=shutil.copy(warehouse, "copy.duckdb"))
    assert contents("out") == contents("again")


def test_an_earlier_result_is_replaced_whole(write):
    write("ailments", to="brat")
    Path("out/notes.md").write_text("mine")
    write("genes")
    assert sorted(path.name for path in Path("out").iterdir()) == ["manifest.json", "notes.md", "train.jsonl"]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("train/99000001.ann", "has changed since"),
        ("train.jsonl", "is there already"),
        ("manifest.json", "is there"),
    ],
)
def test_files_of_the_user_are_never_replaced(write, file, cause):
    write("ailments", to="brat")
    Path("out", file).write_text("mine")
    before = contents("out")
    with pytest.raises(CorpusdxError, match=cause):
        write("genes")
    assert contents("out") == before


def test_a_written_file_that_is_loaded_is_an_input(write, warehouse):
    write("genes", to="pubtator", warehouse=(own := shutil.copy(warehouse, "own.duckdb")))
    corpusdx.ingest_corpus("back", ["out"], warehouse=own)
    quick_build(own, *MARTS)
    with pytest.raises(CorpusdxError, match="is an input"):
        write("genes", to="pubtator", warehouse=own)


def test_nothing_to_write_is_an_error(write):
    with pytest.raises(CorpusdxError, match="There is no corpus, split or bundle 'ailment'"):
        write("ailment")
    Path("splits.csv").write_text("split,document_id\nx,99000001\n,99000004\n,99000005\n")
    with pytest.raises(CorpusdxError, match="Left out: 2"):
        write("ailments/test", splits="splits.csv")
    assert not Path("out").exists()


def test_an_exclusion_list_is_not_taken_for_a_table_of_splits(write, warehouse):
    [table] = corpusdx.export("tables", tables=["exclusion_list"], format="csv", warehouse=warehouse)
    with pytest.raises(CorpusdxError, match="is an exclusion list"):
        write("ailments", splits=table)


def test_the_command(warehouse):
    arguments = ("write", "ailments/train", "--out", "out", "--to", "conll", "--warehouse", warehouse)
    said = cli(*arguments, "--deduplicate").out
    for part in (
        "train.conll            3",
        "a copy or near-duplicate",
        "links are not written",
        "Relations",
    ):
        assert part in said
    assert cli(*arguments, "--format", "json").json["splits"][0]["documents"] == 4


def test_document_texts_holds_every_span(warehouse):
    sql = """select count(*) as spans, count_if(text[span_start + 1:span_end] = mention) as found
        from annotations inner join document_texts using (document_key, corpus) where corpus = 'ailments'"""
    assert corpusdx.query(sql, warehouse=warehouse) == [{"spans": 11, "found": 11}]
