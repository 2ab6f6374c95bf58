"""What holds for a whole file or corpus is one finding."""

from pathlib import Path

from corpusdx import ingest_corpus
from support.loading import bioc, brat, rows, write


def document(number, offset):
    passages = ((0, "Gout."), (offset, f"Case {number}."))
    inner = "".join(f"<passage><offset>{at}</offset><text>{text}</text></passage>" for at, text in passages)
    return f"<document><id>d{number}</id>{inner}</document>\n"


def findings(kind):
    return rows(f"select file, document_id, message from raw.findings where kind = '{kind}' order by all")


def test_a_quirk_of_a_file_is_one_finding_and_a_rare_one_keeps_its_document():
    write({
        "c/train.xml": bioc(*(document(n, 0) for n in range(30))),
        "c/test.xml": bioc(*(document(n, 0 if n == 33 else 6) for n in range(30, 40))),
    })  # fmt: skip
    ingest_corpus("c", "c")
    rare, whole = findings("passage_moved")
    assert [(Path(file).name, name) for file, name, _ in (rare, whole)] == [
        ("test.xml", "d33"),
        ("train.xml", None),
    ]
    assert whole[2].startswith("In 30 of the file's 30 documents (d0, d1, ") and "d19 and 10 more" in whole[2]
    ingest_corpus("c", "c", reader={"list_quirks": True})
    assert {name for _, name, _ in findings("passage_moved")} == {f"d{n}" for n in (*range(30), 33)}


def test_where_identifiers_come_from_is_said_once():
    files = brat("c/a") | brat("c/b", "Gout eased.")
    write(
        {
            name: text + "#1\tAnnotatorNotes T1\tC0018099\n" * name.endswith("ann")
            for name, text in files.items()
        }
    )
    ingest_corpus("c", "c")
    assert len(findings("identifiers_from")) == 1
    assert rows("select link from raw.annotations") == [("UMLS:C0018099",)] * 2
