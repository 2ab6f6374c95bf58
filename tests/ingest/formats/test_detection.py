from pathlib import Path

import pytest

from corpusdx_ingest._formats import _registry as _readers
from ingest.formats import writers
from ingest.formats.reading import refusal, source

POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"
PAGE = "<!DOCTYPE html>\n<html><body>Gone</body></html>"
BIOC = "<collection>\n<document><id>1</id><passage><offset>0</offset><text>Rash</text></passage></document>\n"


@pytest.mark.parametrize("format", [None, *_readers.formats()])
@pytest.mark.parametrize(
    ("content", "said"), [("", "empty"), (" \n", "empty"), (POINTER, "Git LFS"), (PAGE, "HTML")]
)
def test_what_is_no_corpus_in_any_format(content, said, format):
    assert said in refusal(content, format=format).cause


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("<article/>", "<article>"),
        ("71\t0\t4\tRash\tDisease\n", "not the texts"),
        (b"\x00\x01\x02\xff" * 9, "binary"),
    ],
)
def test_a_file_is_described(content, said):
    assert said in refusal(content).cause


def test_the_name_does_not_decide():
    path = writers.save(Path("a.pubtator"), BIOC + "</collection>")
    assert _readers.detect(source(path)).name == "bioc-xml"
    error = refusal(BIOC + "</collection>", format="pubtator")
    assert error.line == 1 and "XML" in error.cause


def test_cut_off_xml_names_its_last_line():
    error = refusal(BIOC + "<document>\n<id>2")
    assert error.line == 4 and "cut off" in error.cause


def test_an_empty_collection_is_refused():
    assert "no documents" in refusal("<collection/>").cause


@pytest.mark.parametrize(
    ("name", "content", "is_broken"),
    [
        ("LICENSE", "Use it as you like.\n", False),
        ("README.md", "# Format\n71|t|A title\n", False),
        ("README.txt", "Our corpus\nis in PubTator format.\nFor example:\n71|t|A title\n", False),
        ("train_ids.txt", "71\n72\n", False),
        ("abstract.txt", "E-cadherin and group O\nB-cell counts were low\n", False),
        ("title.txt", "Blood group O\n", False),
        ("annotation.conf", "[entities]\nDisease\n", False),
        ("info.json", '{"documents": 12, "source": "x", "key": "y"}', False),
        ("article.xml", "<article><p>Text</p></article>", False),
        ("index.html", PAGE, False),
        ("notes.txt", "", False),
        ("train.txt", "", True),
        ("train.pubtator", "71|", True),
        ("a.ann", "junk", True),
        ("dev.xml", PAGE, True),
        ("dev.xml", '<?xml version="1.0"?>\n<coll', True),
        ("dev.json", '{"source": "x", "key": "y", "docum', True),
        ("dev.jsonl", '{"id": "0", "document_id": "7', True),
        ("dev.parquet", "PAR1....", True),
        ("dev.parquet", "PAR1........PAR1", True),
        ("a.xml", "<knowtator-project><dcument><annotation/></document></knowtator-project>", True),
        ("profile.xml", "<knowtator-project><profile/></knowtator-project>", False),
        ("big.dat", POINTER, True),
    ],
)
def test_what_a_folder_skips_and_what_it_refuses(name, content, is_broken):
    file = source(writers.save(Path(name), content))
    assert (_readers.detect(file), _readers.looks_broken(file)) == (None, is_broken)


def test_text_that_turns_into_utf_16_is_not_read_as_such():
    content = b"We\tO\nsaw\tO\ngout\tB-Sign\n\n" + ("rash\tB-Sign\n.\tO\n" * 40).encode("utf-16-le")
    assert source(writers.save(Path("input"), content)).encoding == "utf-8"
