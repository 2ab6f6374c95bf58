import csv
import io
import json
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import corpusdx
from corpusdx_ingest._files import fingerprint, with_companions
from ingest.formats.staged import folder, lines, load, load_files, refused

TOKENS = [["Zinc", "eased", "hay", "fever", "."], ["No", "gout", "gout"]]
TAGS = [["B-Drug", "O", "B-Disease", "I-Disease", "O"], ["O", "B-Disease", "B-Disease"]]
NAMES = ["O", "B-Drug", "B-Disease", "I-Disease"]
NUMBERS = [[NAMES.index(tag) for tag in tags] for tags in TAGS]
MENTIONS = [("Zinc", "Drug"), ("hay fever", "Disease"), ("gout", "Disease"), ("gout", "Disease")]


def rows(tags=TAGS, words="tokens", key="ner_tags", **more):
    return [{words: tokens, key: its, **more} for tokens, its in zip(TOKENS, tags, strict=True)]


def parquet(records):
    pq.write_table(pa.Table.from_pylist(records), stream := io.BytesIO())
    return stream.getvalue()


def as_csv(spell):
    csv.writer(text := io.StringIO()).writerows(
        [
            ["", "tokens", "ner_tags"],
            *([n, spell(r["tokens"]), spell(r["ner_tags"])] for n, r in enumerate(rows())),
        ]
    )
    return text.getvalue()


LAYOUTS = {
    "lines": ("a.jsonl", lines(*rows())),
    "array": ("a.json", json.dumps(rows(), indent=2)),
    "wrapped": ("a.json", json.dumps({"version": 1, "data": rows()})),
    "by id": ("a.json", json.dumps(dict(zip(("a", "b"), rows(), strict=True)))),
    "other keys": ("a.jsonl", lines(*rows(words="words", key="labels"))),
    "unknown key": ("a.jsonl", lines(*rows(key="gold"))),
    "beside parts of speech": (
        "a.jsonl",
        lines(*({**r, "pos_tags": [1] * len(r["tokens"])} for r in rows())),
    ),
    "bioes": (
        "a.jsonl",
        lines(*rows([["S-Drug", "O", "B-Disease", "E-Disease", "O"], ["O", *["S-Disease"] * 2]])),
    ),
    "sentences of a document": ("a.json", json.dumps({"doc_id": "d1", "tokens": TOKENS, "ner_tags": TAGS})),
    "parquet": ("a.parquet", parquet(rows())),
    "csv of pandas": ("a.csv", as_csv(repr)),
    "csv of json": ("a.csv", as_csv(json.dumps)),
    "utf-16": ("a.jsonl", lines(*rows()).replace("\n", "\r\n").encode("utf-16")),
}


@pytest.mark.parametrize(("name", "content"), LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(name, content):
    loaded = load_files({name: content})
    assert (loaded.formats, loaded.mentions, loaded.problems) == (["tokens-tags"], MENTIONS, [])
    assert " ".join(loaded.column("text")) == "Zinc eased hay fever . No gout gout"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("label.json", json.dumps({name: NAMES.index(name) for name in sorted(NAMES)})),
        ("id2label.json", json.dumps(dict(enumerate(NAMES)))),
        ("labels.txt", "\r\n".join(NAMES)),
        ("tags.txt", "".join(f"{name} {n}\n" for n, name in enumerate(NAMES))),
        ("config.json", json.dumps({"layers": 12, "id2label": dict(enumerate(NAMES))})),
        ("tags.json", json.dumps(NAMES)),
        (
            "README.md",
            "---\ndataset_info:\n  features:\n  - name: ner_tags\n    sequence:\n"
            "      class_label:\n        names:\n"
            + "".join(f"          '{n}': {name}\n" for n, name in enumerate(NAMES))
            + "---\n",
        ),
    ],
)
def test_names_of_numbered_tags_come_from_a_file_beside_them(name, content):
    loaded = load_files({"train.jsonl": lines(*rows(NUMBERS)), name: content})
    assert loaded.mentions == MENTIONS
    assert f"named by corpus/{name}" in loaded.said


def test_names_may_stand_in_a_folder_above():
    files = {"data/train.jsonl": lines(*rows(NUMBERS)), "label2id.json": json.dumps(NAMES)}
    assert load_files(files).mentions == MENTIONS


def test_a_change_of_the_names_is_a_change_of_the_corpus():
    path = folder({"a.jsonl": lines(*rows(NUMBERS)), "labels.txt": "O"}) / "a.jsonl"
    before = fingerprint(with_companions([path]))
    folder({"labels.txt": "O\nB-Gene"})
    assert fingerprint(with_companions([path])) != before


def test_numbers_without_names_are_refused_with_the_option():
    files = {"a.parquet": parquet(rows(NUMBERS))}
    assert "--reader tag_names=" in refused(files)
    assert "line 1: the tag 3 has no name" in refused(files, tag_names=NAMES[:3])
    assert load_files(files, tag_names=",".join(NAMES)).mentions == MENTIONS


def test_two_files_that_disagree_on_the_names_are_refused():
    files = {
        "a.jsonl": lines(*rows(NUMBERS)),
        "labels.txt": "\n".join(NAMES),
        "tags.txt": "\n".join(NAMES[::-1]),
    }
    assert "different names" in refused(files)


def test_a_second_layer_of_tags_is_named_and_can_be_chosen():
    files = {
        "a.jsonl": lines(
            *({**r, "fine": [tag + "2" * (tag != "O") for tag in r["ner_tags"]]} for r in rows())
        )
    }
    assert "not from fine" in load_files(files).said
    assert load_files(files, fields={"tags": "fine"}).mentions[0] == ("Zinc", "Drug2")


def test_ids_that_count_rows_are_no_ids_and_rows_of_one_document_are_joined():
    counted = load_files({"a.jsonl": lines(*({**row, "id": str(n)} for n, row in enumerate(rows())))})
    assert (counted.column("has_own_id"), counted.column("is_sentence")) == ([False] * 2, [True] * 2)
    joined = load_files({"a.jsonl": lines(*rows(pmid="8701013"))})
    assert (joined.column("pmid"), joined.column("sentences"), joined.mentions) == (
        ["8701013"],
        [2],
        MENTIONS,
    )


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ('{"tokens": ["a", "b"], "ner_tags": ["O"]}', "2 tokens and 1 tags"),
        ('{"tokens": ["a"]}', "no list under `ner_tags`"),
        ('{"tokens": ["a"], "ner_tags": ["Drug"]}', "'Drug' under `ner_tags` is no tag"),
        ('{"tokens": ["a"], "ner_tags": [null]}', "'null' under `ner_tags` is no tag"),
        ('{"tokens": [null], "ner_tags": ["O"]}', "a token must be text"),
        ('{"tokens": ["a", "b"], "ner_t', "cut off"),
        ('{"tokens": ' + "[" * 300 + "]" * 300 + "}", "nested deeper"),
    ],
)
def test_a_broken_record_is_refused_at_its_line(last, cause):
    error = refused({"a.jsonl": lines(*rows()) + last})
    assert error.startswith("corpus/a.jsonl, line 3: ") and cause in error


@pytest.mark.slow
def test_what_datasets_writes():
    datasets = pytest.importorskip("datasets")
    kinds = {"tokens": datasets.Value("string"), "ner_tags": datasets.ClassLabel(names=NAMES)}
    features = datasets.Features({key: datasets.Sequence(kind) for key, kind in kinds.items()})
    data = datasets.Dataset.from_list(rows(NUMBERS), features)
    Path("hub").mkdir()
    data.to_parquet("hub/test-00000-of-00001.parquet")
    assert load("hub").mentions == MENTIONS
    splits = datasets.DatasetDict(train=data, validation=data.select([1]))
    splits.save_to_disk("saved")
    datasets.load_from_disk("saved").map(lambda row: {"length": len(row["tokens"])})
    saved = load("saved")
    assert (saved.column("split"), saved.mentions) == (["train", "train", "dev"], MENTIONS + MENTIONS[2:])
    corpusdx.ingest_corpus("c", splits)
    with duckdb.connect("warehouse.duckdb") as con:
        found = con.execute("select mention, label from raw.annotations where split = 'train'").fetchall()
    assert found == MENTIONS
