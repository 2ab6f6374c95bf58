"""Text in encodings other than UTF-8."""

import gzip
import random
from pathlib import Path

import pytest

import corpusdx
from corpusdx_ingest import InputError, Source
from support import cli, pubtator
from support.loading import rows, write

GREEK = pubtator({1: "Η [β-λακτάμη|Chemical|D047090] δρα.\nΤίποτε άλλο."}).encode("iso-8859-7")
FINDINGS = "select severity, file from raw.findings where kind = 'encoding' order by file"


def source(content, **options):
    Path("file").write_bytes(content)
    return Source(Path("file"), "file", **options)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252"]
)
def test_every_promised_encoding_gives_the_text_back(encoding):
    rng = random.Random(encoding)
    for ascii_lines in (0, 3, 9000):
        text = "a plain line\n" * ascii_lines + " ".join(rng.choices(["A", "é", "‘µ’", "–", "\r\n"], k=30))
        data = f"id {text}".encode(encoding)
        assert source(rng.choice([data, gzip.compress(data)])).text() == f"id {text}"


def test_an_assumed_encoding_is_a_warning_and_a_named_one_is_used():
    write({"greek.txt": GREEK})
    said = cli("ingest", "corpus", "mine", "greek.txt").err
    assert "greek.txt: Not UTF-8, so read as Windows-1252" in said and "--encoding" in said
    assert rows(FINDINGS) == [("warning", "greek.txt")]
    cli("ingest", "corpus", "mine", "greek.txt", "--encoding", "ISO-8859-7")
    assert rows("select mention, is_aligned from raw.annotations") == [("β-λακτάμη", True)]
    assert rows("select severity, message from raw.findings") == [("info", "Read as iso8859-7.")]
    assert (
        "no encoding 'hex'" in cli("ingest", "corpus", "mine", "greek.txt", "--encoding", "hex", status=2).err
    )


def test_the_project_s_encoding_reaches_texts_lists_and_metadata():
    files = {
        "c/ann/άλφα.ann": "T1\tSign 0 6\tβήχας,\n",
        "c/txt/άλφα.txt": "βήχας, όχι πυρετός",
        "ids.txt": "άλφα\n",
        "m.csv": "pmid,journal\n90000001,Ιατρική\n",
    }
    write({name: text.encode("cp1253") for name, text in files.items()})
    project = """
corpora: {mine: {paths: c, split_ids: {test: ids.txt}, encoding: cp1253}}
metadata: {paths: m.csv, encoding: cp1253}
"""
    write({"corpusdx.yml": project})
    corpusdx.ingest()
    assert rows("select split, text from raw.documents") == [("test", "βήχας, όχι πυρετός")]
    assert rows("select title from raw.journal_records") == [("Ιατρική",)]
    assert rows(FINDINGS) == [("info", name) for name in files]


def test_a_byte_order_mark_and_an_xml_declaration_are_believed():
    assert source("βήχας".encode("utf-8-sig"), given_encoding="cp1253").text() == "βήχας"
    xml = '<?xml version="1.0" encoding="{}"?>\n<a>{}</a>'
    assert "βήχας" in source(xml.format("ISO-8859-7", "βήχας").encode("iso-8859-7")).text()
    assert "“é”" in source(xml.format("ISO-8859-1", "“é”").encode("cp1252")).text()


@pytest.mark.parametrize(
    ("content", "given"),
    [("é\nb\n".encode() + b"\xe9\n", None), (b"a\nb\n\x81\xe9", None), (b"a\nb\n\xe9", "utf-8")],
)
def test_text_that_is_not_valid_is_refused_at_its_line(content, given):
    with pytest.raises(InputError, match=r"line 3: not valid .* --encoding"):
        source(content, given_encoding=given).text()
