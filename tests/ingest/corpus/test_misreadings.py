"""What an ingest says that it understood, and its warnings of likely misreadings."""

import json

import pytest

from support import cli, pubtator
from support.loading import abstracts, brat, rows, write


def ingest(files):
    write(files, "c")
    return cli("ingest", "corpus", "mine", "c").err


def marked(count, mark):
    return pubtator({f"d{n}": f"Of {mark(n)} in case {n}" for n in range(count)})


def test_labels_links_and_what_was_passed_over_are_told():
    files = brat("a", "Gout, zinc, itch and gout.") | {"LICENSE": "Free."}
    files["a.ann"] += "T2\tDrug 6 10\tzinc\nT3\tDisease 12 16\titch\nN1\tReference T1 MESH:D006073\n"
    said = ingest(files | {"a.ann": files["a.ann"] + "N2\tReference T3 -1\nR1\tTreats Arg1:T2 Arg2:T1\n"})
    assert "  2 labels: Disease 2, Drug 1\n  Linked: 1 of 3 (33.3%), to MESH; 1 NIL\n" in said
    assert "Skipped: c/LICENSE\n" in said
    assert "c/a.ann: Relations" in said


def test_a_corpus_without_annotations_is_a_warning():
    assert "No annotations were read" in ingest({"a.txt": pubtator({"a": "Bare text"})})


BARE_SPANS = "".join(f"T{n}\tDisease {5 * n + 1} {5 * n + 4}\n" for n in range(20))
OTHER_TEXT = "".join(f"T{n}\tDisease {5 * n} {5 * n + 4}\titch\n" for n in range(20))


@pytest.mark.parametrize(
    ("files", "kind", "said"),
    [
        ({"a.txt": marked(600, lambda n: f"[gout|Kind{n}] [itch|Sign] " * 3)}, "labels", "601 labels"),
        ({"a.txt": marked(20, lambda n: "[gout|gout]")}, "labels", "the text of their mention"),
        ({"a.txt": marked(1, lambda n: "[hay|B-Disease] [itch|I-Disease]")}, "labels", "tags of tokens"),
        (
            {
                "train.txt": marked(20, lambda n: "[gout|Sign]"),
                "test.txt": marked(20, lambda n: "[flu|SIGN]"),
            },
            "labels",
            "shares none with the others",
        ),
        ({"a.txt": "gout " * 20, "a.ann": BARE_SPANS}, "offsets", "start or end inside a word"),
        ({"a.txt": "gout " * 20, "a.ann": OTHER_TEXT}, "offsets", "differ from the text"),
        (brat("a", "Gout hurts. " * 5000), "documents", "one document, of 60,000 characters"),
        ({"a.txt": pubtator({f"d{n}": "[gout|Disease]" for n in range(20)})}, "documents", "a single word"),
    ],
)
def test_a_likely_misreading_is_printed_and_stored(files, kind, said):
    assert said in ingest(files)
    assert rows("select kind from raw.findings where kind like 'doubtful%'") == [(f"doubtful_{kind}",)]


SPAN = {"start": 0, "end": 4, "label": "Disease"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", json.dumps({"text": "Gout hurts", "spans": [SPAN | {"ref": "MESH:D006073"}]})),
        ("a.jsonl", json.dumps({"tokens": ["Gout"], "ner_tags": ["B-Disease"], "ref": ["MESH:D006073"]})),
        ("a.conll", "Gout\tMESH:D006073\tB-Disease\nhurts\t-\tO\n\nIt\t-\tO\ndoes\t-\tO\n"),
    ],
)
def test_identifiers_that_no_reader_took_are_a_warning(name, content):
    assert "No link was read, though the file has identifiers such as 'MESH:D006073'" in ingest(
        {name: content}
    )


@pytest.mark.parametrize(
    "files",
    [
        {"train.txt": abstracts(*range(101, 131)), "test.txt": abstracts(*range(201, 231))},
        {"a.txt": pubtator({f"d{n}": "他有[痛风|Disease]病" for n in range(20)})},
        {"a.txt": marked(20, lambda n: "[B cells|B-cell] and [T cells|T-cell]")},
        {"a.jsonl": json.dumps({"id": "HP:0001997", "text": "Gout and rs1229984", "spans": [SPAN]})},
    ],
)
def test_ordinary_corpora_draw_no_warning(files):
    ingest(files)
    assert rows("select message from raw.findings where severity <> 'info'") == []
