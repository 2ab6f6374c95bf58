"""Folders as corpora are published: layers, texts elsewhere, lists of ids and side files."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from support import cli
from support.loading import abstracts, bioc, bioc_document, ids_by_split, rows, write

TEXT = "Quellin gave me dry eyes and cramps."
LAYERS = {
    "c/text/p.txt": TEXT,
    "c/original/p.ann": "T1\tDrug 0 7\tQuellin\nT2\tADR 16 24\tdry eyes\nT3\tADR 29 35\tcramps\n",
    "c/meddra/p.ann": "TT2\t10013774 16 24\tdry eyes\nTT3\t10011294/10028334 29 35\tcramps\n",
    "c/sct/p.ann": "TT2\t46152009 | Dry eye | 16 24\tdry eyes\nTT3\tCONCEPT_LESS 29 35\tcramps\n"
    "TT1\tCONCEPT_LESS 0 7\tQuellin\n",
}


def ingest(*arguments, status=0):
    return cli("ingest", "corpus", "mine", *arguments, status=status).err


def annotations():
    return rows("select mention, label, link from raw.annotations where is_aligned order by span_start")


def kinds():
    return [kind for (kind,) in rows("select kind from raw.findings where severity <> 'info' order by 1")]


def test_layers_of_codes_give_links_and_no_mentions():
    write(LAYERS)
    said = ingest("c")
    assert annotations() == [
        ("Quellin", "Drug", "NIL"),
        ("dry eyes", "ADR", "MEDDRA:10013774|SNOMEDCT:46152009"),
        ("cramps", "ADR", "MEDDRA:10011294|MEDDRA:10028334"),
    ]
    assert "c/meddra (links for 2 spans), c/original (3 annotations), c/sct (links for 3 spans)" in said
    assert kinds() == ["several_layers"]
    ingest("c/sct", "--texts", "c/text")
    assert [row[1:] for row in annotations()] == [
        ("Entity", "NIL"),
        ("Entity", "SNOMEDCT:46152009"),
        ("Entity", "NIL"),
    ]


@pytest.mark.parametrize(
    ("layer", "warnings"),
    [
        ("T1\tC0013238 16 24\tdry eyes\n", []),
        ("T1\tADR 16 24\tdry eyes\nN1\tReference T1 UMLS:C0013238\n", []),
        ("TT1\tC0013238 20 24\teyes\n", ["link_without_mention"]),
    ],
)
def test_a_layer_of_links_may_borrow_its_text(layer, warnings):
    write({"c/spans/p.txt": TEXT, "c/spans/p.ann": LAYERS["c/original/p.ann"], "c/norm/p.ann": layer})
    ingest("c")
    assert [link for _, _, link in annotations()] == [None, "UMLS:C0013238", None]
    assert kinds() == [*warnings, "several_layers"]


def test_layers_of_other_labels_are_added_together_and_named():
    write({"c/txt/test/p.txt": TEXT, "c/txt/test/q.txt": "Not annotated."})
    write({"c/drugs/test/p.ann": "T1\tDrug 0 7\tQuellin\n", "c/signs/test/p.ann": "T1\tADR 29 35\tcramps\n"})
    assert "c/drugs (1 annotation), c/signs (1 annotation)" in ingest("c")
    assert annotations() == [("Quellin", "Drug", None), ("cramps", "ADR", None)]
    assert kinds() == ["several_layers", "text_without_annotation_file"]


@pytest.mark.parametrize(
    ("texts", "paths"),
    [
        ({"c/ann/71.abs": TEXT}, ["c/ann/71.ann"]),
        ({"c/raw/71.text": TEXT}, ["c"]),
        ({"c/corpus.txt": f"\ufeff71\t{TEXT}\r\n"}, ["c"]),
        ({"t.tsv": "71\tQuellin gave me\tdry eyes and cramps.\n"}, ["c", "--texts", "t.tsv"]),
        ({"c/texts.csv": f'PMID;year;Text\n71;2020;"{TEXT}"\n', "c/splits.tsv": "71\ttrain\n"}, ["c"]),
    ],
)
def test_a_text_under_another_ending_or_in_a_table(texts, paths):
    write({"c/ann/71.ann": LAYERS["c/original/p.ann"], **texts})
    assert "Texts with no .txt file" in ingest(*paths)
    assert rows("select document_id, text from raw.documents") == [("71", TEXT)]
    assert (len(annotations()), kinds()) == (3, [])
    write({name: text.replace("me", "us") for name, text in texts.items()})
    ingest(*paths)
    assert rows("select text from raw.documents") == [(TEXT.replace("me", "us"),)]


def test_a_row_with_no_annotation_file_is_reported_and_a_file_with_no_row_refused():
    write({"c/71.ann": LAYERS["c/original/p.ann"], "c/all.tsv": f"71\t{TEXT}\n72\tNothing to see here.\n"})
    assert "No annotation file goes with 1 row (72)" in ingest("c")
    write({"c/73.ann": ""})
    assert "c/73.ann: its text, 73.txt, is missing" in ingest("c", status=2)


LISTS = {"c/ids_trng.txt": "11\n12\n", "c/ids_dev.txt": "13\n", "c/ids_test.txt": "14\n"}
LISTED = {"train": ["11", "12"], "dev": ["13"], "test": ["14"]}


def test_lists_beside_a_corpus_give_its_splits():
    files = {"c/corpus.txt": abstracts(11, 12, 13, 14), "c/ids_all.txt": "11\n12\n13\n14\n", **LISTS}
    write(files)
    for paths in (["c"], files):
        assert "The splits are taken from the lists" in ingest(*paths)
        assert (ids_by_split(), kinds()) == (LISTED, [])
    said = ingest("all=c")
    assert list(ids_by_split()) == ["all"]
    assert all(f"--split-ids {split}={name}" in said for split, name in zip(LISTED, LISTS, strict=True))


def test_lists_of_articles_in_a_folder_of_their_own():
    documents = [bioc_document(f"fig{n}", f"Caption {n}.", pmc_id=str(70 + n // 2)) for n in range(4)]
    write({"c/captions.xml": bioc(*documents), "c/lists/train": "70\n", "c/lists/test": "71\n"})
    ingest("c")
    assert ids_by_split() == {"train": ["fig0", "fig1"], "test": ["fig2", "fig3"]}


@pytest.mark.parametrize(
    ("others", "said"),
    [
        (LISTS | {"c/other_test.txt": "12\n"}, "--split-ids train=c/ids_trng.txt"),
        ({"c/train_ids.txt": "5\n6\n", "c/test_ids.txt": "7\n"}, "--split-ids test=c/test_ids.txt"),
        ({"c/sets.csv": "document_id,split\n11,train\n12,test\n"}, "--splits c/sets.csv"),
        ({"c/sets.json": '{"train": [11], "test": [12]}'}, "--splits c/sets.json"),
    ],
)
def test_doubtful_lists_are_named_and_not_used(others, said):
    write({"c/corpus.txt": abstracts(11, 12, 13, 14), **others})
    assert said in ingest("c")
    assert list(ids_by_split()) == ["all"]


@pytest.mark.parametrize(
    ("names", "splits"),
    [
        (("x_trng", "x_dev", "x_tst"), ["dev", "test", "train"]),
        (("eng.train", "eng.testa", "eng.testb"), ["dev", "test", "train"]),
        (("genetic_testing", "diet"), ["all"]),
    ],
)
def test_rarer_words_for_splits_count_if_every_file_has_one(names, splits):
    write({f"c/{name}": abstracts(name) for name in names})
    ingest("c")
    assert sorted(ids_by_split()) == splits


def test_empty_side_files_are_skipped():
    empty = {"c/errors.json": "", "c/notes.txt": "", "c/train_relations.tsv": "\n"}
    write({"c/train.txt": abstracts(1), "c/test.txt": abstracts(2), **empty})
    assert f"Skipped: {', '.join(empty)}\n" in ingest("c")
    assert ids_by_split() == {"train": ["1"], "test": ["2"]}
    assert "c/errors.json: the file is empty" in ingest("c/train.txt", "c/errors.json", status=2)


@pytest.mark.parametrize("name", ["dev.txt", "my_dev.xml", "dev.json", "train_2.xml"])
def test_an_empty_file_that_may_be_a_broken_download_is_refused(name):
    write({"c/train_1.xml": bioc(bioc_document("1", "One.")), f"c/{name}": ""})
    assert f"c/{name}: the file is empty" in ingest("c", status=2)


def test_other_views_of_a_bigbio_corpus_are_passed_over(tmp_path):
    for split in ("train", "test"):
        passages = [{"text": [f"Gout in {split}"], "offsets": [[0, 8 + len(split)]]}]
        kb = {"document_id": split, "passages": passages, "entities": []}
        source = {"passages": [{"document_id": split, "text": "Gout", "entities": [{"id": "0"}]}]}
        for view, row in (("bigbio_kb", kb), ("source", source)):
            (folder := tmp_path / f"c/gout_{view}/{split}").mkdir(parents=True)
            pq.write_table(pa.Table.from_pylist([row]), folder / "0000.parquet")
        write({f"c/gout_bigbio_text/{split}.jsonl": json.dumps({"text": "Gout", "labels": ["a"]})})
    said = ingest("c")
    assert "c/gout_source/train/0000.parquet. It is another view of gout_bigbio_kb" in said
    assert (ids_by_split(), kinds()) == ({"train": ["train"], "test": ["test"]}, [])


@pytest.mark.parametrize("name", ["model.xmi", "train.spacy", "cache.arrow"])
def test_a_damaged_file_of_a_general_format_is_a_side_file_beside_another_format(name):
    write({"c/train.txt": abstracts(1), f"c/{name}": "nothing to read"})
    assert name in cli("ingest", "corpus", "c", "c").err
    assert rows("select count(*) from raw.documents") == [(1,)]
    cli("ingest", "corpus", "c", "c/train.txt", f"c/{name}", status=2)
