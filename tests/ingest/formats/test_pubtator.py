from pathlib import Path

import pytest

from corpusdx_ingest import InputError, ReadContext
from corpusdx_ingest._formats import _registry as _readers, pubtator
from ingest.formats import writers
from ingest.formats.reading import read, read_text, refusal, source

TEXT = "71|t|Rash in potters.\n71|a|Glaze gave eczema and then colic.\n"
RASH = "71\t0\t4\tRash\tDisease\tD005076\n"


def test_mention_lines_of_any_width_and_relations():
    result = read_text(
        TEXT
        + "71\t0\t4\tRash\tDisease\n"
        + "71\t28\t34\teczema\tDisease\tD004485\tone|two\t0.9\n"
        + "71\t44\t49\tcolic\tDisease\t\t\n"
        + "71\tCID\tD007854\tD003085\n71\tAssociation\t7001\t7002\tNovel\tx\n"
    )
    assert (result.mentions, result.links) == (["Rash", "eczema", "colic"], [None, "MESH:D004485", None])
    assert result.problems == []
    assert "Relations" in result.notes and "Columns after" in result.notes


def test_a_repeated_document_is_never_merged():
    result = read_text(TEXT + RASH + TEXT + RASH + "71|t|Other.\n")
    assert [(d.id, d.line, len(d.annotations)) for d in result.documents] == [
        ("71", 1, 1),
        ("71", 4, 1),
        ("71", 7, 0),
    ]


def test_only_a_number_is_a_pmid():
    assert [d.infons for d in read_text("71|t|A.\n\nnote-7|t|B.\n").documents] == [{"pmid": "71"}, {}]


def test_separators_inside_the_text():
    result = read_text("71|t|A|t|B\tand C\n71\t4\t9\tB\tand\tGene\t7001\n71\t10\t11\tC\tGene\t7002\n")
    assert result.documents[0].text == "A|t|B\tand C"
    assert (result.mentions, result.links, result.problems) == (
        ["B\tand", "C"],
        ["NCBIGENE:7001", "NCBIGENE:7002"],
        [],
    )


@pytest.mark.parametrize(
    ("texts", "span", "passages"),
    [("71|t|\n71|a|Rash\n", (1, 5), 1), ("71|a|Rash\n", (0, 4), 1), ("71|t|Rash\n71|a|\n", (0, 4), 1)],
)
def test_missing_title_or_abstract(texts, span, passages):
    result = read_text(f"{texts}71\t{span[0]}\t{span[1]}\tRash\tDisease\tD005076\n")
    assert (result.spans, len(result.documents[0].passages), result.problems) == ([span], passages, [])


def test_every_problem_is_reported_in_one_pass():
    result = read_text(
        TEXT + RASH + "71\t28\tx\teczema\tDisease\t-\n72\t0\t4\tRash\tDisease\t-\nstray\n71\t44\t49\tcolic\n"
    )
    assert result.mentions == ["Rash", "colic"]
    assert result.problems == [*(("unreadable_line", line) for line in (4, 5, 6)), ("missing_label", 7)]


@pytest.mark.parametrize("place", ["T", "T1"])
def test_a_mention_of_another_format_is_no_relation(place):
    assert read_text(f"{TEXT}71\t{place}\t0\t4\tRash\tDisease\n").problems == [("unreadable_line", 3)]


def test_repaired_lines():
    result = read_text("71|t|Rash.\n71|a|Lead\ncolic came.\n71 6 16 Lead colic Disease D003085\n")
    assert result.documents[0].text == "Rash. Lead colic came."
    assert (result.mentions, result.links) == (["Lead colic"], ["MESH:D003085"])
    assert result.problems == [("line_repaired", 3), ("line_repaired", 4)]


@pytest.mark.parametrize("tail", ["7", "71\t", "71\t28\t3", "71\t28\t34\tecz", "\n72|", "\n72|t"])
def test_a_file_that_ends_inside_a_line_is_refused(tail):
    error = refusal(TEXT + RASH + tail)
    assert error.line == 4 + tail.count("\n") and "cut off" in error.cause


@pytest.mark.parametrize(
    "tail", ["71\t28\t34\teczema\tDis", "71\t28\t34\teczema\tDisease\tD004", "72|t|Half a ti"]
)
def test_a_last_line_that_looks_short_is_reported(tail):
    assert read_text(TEXT + RASH + tail).problems == [("possibly_cut_off", 4)]


def test_files_joined_with_their_byte_order_marks():
    assert [d.id for d in read_text(f"\ufeff{TEXT}\ufeff72|t|B.\n").documents] == ["71", "72"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("size", [1, 700, 10**6])
def test_parts_read_as_the_whole_does(size, line_end):
    writers.pubtator(writers.random_corpus(4, 20), Path(), "bytes")
    path = Path("corpus.pubtator")
    text = path.read_text(encoding="utf-8").replace("\tGene\t", "\rGene\t")
    path.write_bytes(text.replace("\n", line_end).encode("utf-8-sig"))
    format, documents, findings = _readers.formats()["pubtator"], [], []
    parts = pubtator.split(source(path), size)
    for part in parts:
        documents += _readers.read(format, part, context := ReadContext(part))
        findings += context._findings
    assert len(parts) == {1: 20, 10**6: 1}.get(size, len(parts)) and (len(parts) > 1) == (size < 10**6)
    assert findings and (documents, findings) == read(path)


def test_only_the_last_part_can_be_cut_off():
    path = writers.save(Path("input"), TEXT + "stray\tline\n" + TEXT + "71\t28")
    format = _readers.formats()["pubtator"]
    first, last = pubtator.split(source(path), 1)
    assert len(list(_readers.read(format, first, ReadContext(first)))) == 1
    with pytest.raises(InputError, match=r"line 6.*cut off"):
        list(_readers.read(format, last, ReadContext(last)))


def test_a_file_that_is_not_utf_8_stays_whole():
    whole = source(writers.save(Path("input"), (TEXT * 3).encode("utf-16")))
    assert pubtator.split(whole, 1) == [whole]


@pytest.mark.parametrize("missing", ["None", "NaN", "nan", "NA", "N/A", "null", "undefined"])
def test_a_mention_without_offsets_is_not_taken_for_a_relation(missing):
    result = read_text(f"{TEXT}71\t{missing}\t{missing}\tcolic\tDisease\t-\n71\tNone_found\tD1\tD2\n{RASH}")
    assert result.mentions == ["Rash"]
    assert len(result.problems) == 1 and "unreadable_line" in str(result.problems)
