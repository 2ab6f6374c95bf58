import gzip
import json
import os
import sys
from pathlib import Path

import pytest

from corpusdx import list_inputs
from corpusdx._decide.scoped_warehouse import TempTables
from corpusdx._decide.score.predictions import read_predictions
from corpusdx._inputs.corpora import ingest_corpus
from corpusdx._project import SystemEntry
from corpusdx._warehouse.opening import reading
from support import cli, pubtator
from support.loading import abstracts, bioc, bioc_document, brat, ids_by_split, knowtator, rows, write, zipped


def ingest(*arguments, status=0):
    return cli("ingest", "corpus", "mine", *arguments, status=status).err


def test_a_folder_gives_splits_rows_and_a_notice():
    train = pubtator({"11": "[Gout|Disease|D006073|D000001] and ri[bs|Part]\nNone."})
    write({"c/my_train.txt": train, "c/TestSet.txt.gz": gzip.compress(abstracts(12, 12).encode())})
    write({"c/LICENSE": "Free.", "c/._my_train.txt": b"\0\5", "c/__MACOSX/test.txt": b"\0"})
    notice = ingest("c")
    assert "read as pubtator" in notice
    assert "test: 2 documents (1 repeated), 2 annotations" in notice
    assert "Skipped: c/LICENSE\n" in notice
    assert rows("select split from raw.splits order by split_order") == [("train",), ("test",)]
    columns = "mention, span_start, span_end, link, cuts_word, file, line"
    assert rows(f"select {columns} from raw.annotations where split = 'train' order by line") == [
        ("Gout", 0, 4, "MESH:D006073|MESH:D000001", False, "c/my_train.txt", 3),
        ("bs", 11, 13, None, True, "c/my_train.txt", 4),
    ]
    assert rows("select count(distinct document_key), count(distinct text_hash) from raw.documents") == [
        (3, 2)
    ]
    assert rows("select count(*) from raw.input_files where length(sha256) = 64") == [(2,)]


@pytest.mark.parametrize(
    "paths",
    [
        ["train=a.txt", "test=b*.txt"],
        {"train": "a.txt", "test": [Path("b1.txt"), "b2.txt"]},
    ],
)
def test_paths_with_their_splits(paths):
    write({"a.txt": abstracts(1), "b1.txt": abstracts(2), "b2.txt": abstracts(3)})
    ingest_corpus("mine", paths)
    assert ids_by_split() == {"train": ["1"], "test": ["2", "3"]}


def test_a_file_with_an_equals_sign_or_brackets_is_a_path():
    write({"k=5.txt": abstracts(1), "run [1]/a.txt": abstracts(2)})
    ingest("k=5.txt", "run [1]/*.txt")
    assert ids_by_split() == {"all": ["1", "2"]}


def test_a_file_whose_split_is_named_is_not_read_again_with_its_folder():
    write({"c/train.txt": abstracts(1), "c/evaluation.txt": abstracts(2)})
    assert "train=PATH" in ingest("c", status=2)
    ingest("c", "test=c/evaluation.txt")
    assert ids_by_split() == {"train": ["1"], "test": ["2"]}


def test_train_with_dev_is_train_and_says_so():
    write({"c.zip": zipped({"TrainDev.txt": abstracts(1), "Test.txt": abstracts(2)})})
    assert "TrainDev.txt names both train and dev" in ingest("c.zip")
    assert ids_by_split() == {"train": ["1"], "test": ["2"]}


def test_names_stay_text():
    name, split = 'o\'x "{{ y }}" 語料 %s', "a b'{%"
    write({"a.txt": abstracts(1)})
    assert name in cli("ingest", "corpus", name, f"{split}=a.txt").err
    assert [(row["name"], row["splits"]) for row in list_inputs()] == [(name, [split])]
    assert "no /" in cli("ingest", "corpus", "a/b", "a.txt", status=2).err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf8():
    write(brat(os.fsdecode(b"c/caf\xe9")))
    ingest_corpus("mine", "c")
    assert rows("select mention from raw.annotations") == [("Gout",)]


def test_all_broken_files_come_in_one_message_and_the_old_corpus_stays():
    write({"old.txt": abstracts(1), "c/a.pubtator": "", "c/b.pubtator": abstracts(2) + "2\t0"})
    write({"c/c.xml": bioc(bioc_document("3", "Text."))[:-20], "c/d.pubtator": abstracts(4)})
    ingest("old.txt")
    before = Path("warehouse.duckdb").read_bytes()
    message = ingest("c", status=2)
    assert all(place in message for place in ("c/a.pubtator: ", "c/b.pubtator, line 4", "c/c.xml, line 2"))
    assert Path("warehouse.duckdb").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.txt"], "gone.txt: no such file"),
        (["*.xml"], "no file matches"),
        (["a.txt", "notes.txt"], "notes.txt, line 1: the format is not known"),
        (["a.txt", "empty"], "empty: the folder is empty"),
        (["train=a.txt", "test=notes.txt"], "notes.txt, line 1"),
        (["a.txt", "--format", "pubtater"], "Did you mean 'pubtator'"),
        (["a.txt", "--format", "bioc-xml"], "looks like pubtator"),
        (["a.txt", "--reader", "ofset_unit=bytes"], "Did you mean 'offset_unit'"),
        (["a.txt", "--label-map", "Disease"], "OLD=NEW"),
        (["a.txt", "--from", "a.txt"], "either paths"),
        (["a.txt", "--split-ids", "notes.txt"], "train=notes.txt"),
        (["train="], "expected a path"),
        ([], "The catalogue has no corpus 'mine'"),
    ],
)
def test_a_mistake_is_named_and_makes_no_warehouse(arguments, cause):
    write({"a.txt": abstracts(1), "notes.txt": "Some notes.\n", "empty/.keep": ""})
    assert cause in ingest(*arguments, status=2)
    assert not Path("warehouse.duckdb").exists()


def test_a_split_whose_file_is_skipped_is_a_warning():
    write({"c/train.txt": abstracts(1), "c/test_ids.txt": "2\n3\n"})
    assert "There is no test split" in ingest("c")


@pytest.mark.parametrize(
    "other",
    [
        {"c/train.xml": bioc(bioc_document("1", "Spaced otherwise."))},
        {"c/train.conll": "Gout\tB-Disease\nin\tO\ncase\tO\n\nIt\tO\neased\tO\n"},
    ],
)
def test_the_same_documents_in_two_formats_are_refused(other):
    write({"c/train.txt": abstracts(1, 2), **other})
    assert "--format" in ingest("c", status=2)
    ingest("c", "--format", "pubtator")
    assert ids_by_split() == {"train": ["1", "2"]}


def test_different_documents_may_have_different_formats():
    write({"c/a.txt": abstracts(1), "c/b.xml": bioc(bioc_document("2", "Other."))})
    assert "bioc-xml, pubtator" in ingest("c")
    assert ids_by_split() == {"all": ["1", "2"]}


def test_predictions_beside_the_gold_file_are_refused_unless_named():
    write({"c/test.txt": abstracts(1, 2, 3), "c/system/test.txt": abstracts(1, 2, 3)})
    assert "repeats 3 documents" in ingest("c", status=2)
    assert "6 documents (3 repeated)" in ingest("c/test.txt", "c/system/test.txt")


def test_a_folder_beside_its_own_archive_is_refused():
    files = brat("a") | brat("b", "More Gout.")
    write(files, "c/unpacked")
    write({"c/packed.zip": zipped(files)})
    assert "repeats 2 documents" in ingest("c", status=2)


def test_own_files_under_a_catalogue_name_get_no_recipe():
    write({"NCBItrainset_corpus.txt": abstracts(1)})
    assert "--from" in cli("ingest", "corpus", "ncbi-disease", "NCBItrainset_corpus.txt").err
    assert rows("select recipe, licence, (select count(*) from raw.label_rules) from raw.corpora") == [
        (None, None, 0)
    ]


def test_a_brat_text_is_no_corpus_file_and_one_without_annotations_is_reported():
    write(brat("c/a", "1|t|Gout\n1|a|Like PubTator.\n") | {"c/b.txt": "Lonely.", "c/README.txt": "About."})
    ingest("c")
    assert ids_by_split() == {"all": ["a"]}
    assert rows("select kind, file from raw.findings order by file") == [
        ("skipped_file", "c/README.txt"),
        ("text_without_annotation_file", "c/b.txt"),
    ]


def test_the_description_of_a_data_set_is_skipped():
    string = {"dtype": "string", "_type": "Value"}
    features = {"document_id": string, "passages": [{"id": string}], "entities": [{"id": string}]}
    row = {"document_id": "71", "passages": [{"text": ["Gout"], "offsets": [[0, 4]]}], "entities": []}
    write({"c/train.jsonl": json.dumps(row), "c/dataset_info.json": json.dumps({"features": features})})
    assert "Skipped: c/dataset_info.json" in ingest("c")
    assert ids_by_split() == {"train": ["71"]}


def test_an_editors_backup_is_no_document():
    files = brat("c/a")
    write({**files, "c/a.ann~": files["c/a.ann"], "c/a.ann.bak": files["c/a.ann"]})
    ingest("c")
    assert ids_by_split() == {"all": ["a"]}


def test_a_missing_text_is_not_borrowed_from_another_split():
    write(brat("c/train/a") | {"c/test/a.ann": "T1\tDisease 0 4\tGout\n"})
    assert "c/test/a.ann: its text, a.txt, is missing" in ingest("c", status=2)


def test_texts_in_a_tree_of_their_own_go_to_their_split():
    texts = {"train": "Gout hurts.", "test": "Gout eased."}
    for split, text in texts.items():
        write({f"c/txt/{split}/1.txt": text, f"c/ann/{split}/1.ann": brat("1")["1.ann"]})
    ingest("c")
    assert dict(rows("select split, text from raw.documents")) == texts


def test_standoff_files_of_one_text_are_one_document():
    text = "Zinc in rods."
    write({
        "texts/d.txt": text,
        "c/chem/d.txt.knowtator.xml": knowtator("d.txt", text, ("Zinc", "CHEBI:27363")),
        "c/cells/d.txt.knowtator.xml": knowtator("d.txt", text, ("rods", "CL:0000604")),
    })  # fmt: skip
    ingest("c", "--texts", "texts", "--label-by-folder", "chem=Chemical", "--label-by-folder", "cells=Cell")
    assert ids_by_split() == {"all": ["d"]}
    assert rows("select annotation_index, label, link, file from raw.annotations order by 1") == [
        (0, "Cell", "CL:0000604", "c/cells/d.txt.knowtator.xml"),
        (1, "Chemical", "CHEBI:27363", "c/chem/d.txt.knowtator.xml"),
    ]
    assert "none of the folders" in ingest("c", "texts", "--label-by-folder", "chem=Chemical", status=2)


def test_two_versions_of_one_standoff_layer_are_refused():
    text, mentions = "a b c d e", [(letter, "CL:0000604") for letter in "abcde"]
    layer = knowtator("d.txt", text, *mentions)
    write({"c/d.txt": text, "c/old/d.txt.knowtator.xml": layer, "c/new/d.txt.knowtator.xml": layer})
    assert "repeats 5 annotations" in ingest("c", status=2)


def test_passages_that_touch_are_set_apart_for_tokens():
    passages = "".join(
        f"<passage><offset>{offset}</offset><text>{text}</text></passage>"
        for offset, text in ((0, "Title"), (5, "Body"))
    )
    write({"a.xml": bioc(f"<document><id>x</id>{passages}</document>"), "b.txt": abstracts(1)})
    ingest("a.xml", "b.txt")
    assert rows("select token_text from raw.documents order by file") == [("Title Body",), (None,)]


def test_predictions_load_on_a_read_only_connection():
    write({"gold.txt": abstracts(1), "train_test.txt": pubtator({"1": "[Gout|Disease|7]"})})
    ingest("gold.txt")
    with reading(None) as con:
        entry = SystemEntry(bundle="mine", predictions="train_test.txt")
        read_predictions(TempTables(con), entry, {}, {"prefix_by_label": {"Disease": "OMIM"}})
        sql = "select mention, identifier from predicted_annotations natural join predicted_link_identifiers"
        assert con.execute(sql).fetchall() == [("Gout", "OMIM:7")]
    assert [row["name"] for row in list_inputs()] == ["mine"]
