from pathlib import Path

import pytest

from ingest.formats.reading import read_text
from ingest.formats.writers import save

TEXT = "71|t|Rash in potters.\n71|a|Glaze gave eczema and then colic.\n"
RIGHT = [(0, 4), (28, 34), (44, 49)]


def mentions(spans, texts=("Rash", "eczema", "colic")):
    return "".join(f"71\t{a}\t{b}\t{text}\tDisease\t-\n" for (a, b), text in zip(spans, texts, strict=True))


def test_wrong_spans_are_kept_and_each_is_reported():
    spans = [(0, 4), (27, 33), (44, 48), (300, 304), (4, 0), (-6, -1), (10**15, 10**15 + 4)]
    texts = ["Rash", "eczema", "colic", "gout", "Rash", "colic", "gout"]
    result = read_text(TEXT + mentions(spans, texts))
    assert result.mentions == texts and result.spans[:6] == spans[:6] and max(result.spans[6]) < 2**31
    assert [annotation.is_aligned for annotation in result.annotations] == [True] + [False] * 6
    assert [(f.kind, f.severity, f.line, f.document_id) for f in result.findings] == [
        ("text_mismatch", "warning", 4, "71"),
        ("text_mismatch", "warning", 5, "71"),
        ("span_outside_document", "error", 6, "71"),
        ("span_reversed", "error", 7, "71"),
        ("span_outside_document", "error", 8, "71"),
        ("span_outside_document", "error", 9, "71"),
    ]
    assert "'eczema' at 27-33" in result.findings[0].message and "28-34" in result.findings[0].message


@pytest.mark.parametrize(
    ("spans", "said"),
    [
        ([(0, 3), (28, 33), (44, 48)], "last character"),
        ([(1, 5), (29, 35), (45, 50)], "from 1"),
        ([(1, 4), (29, 34), (45, 49)], "from 1, and"),
        ([(0, 4), (27, 33), (43, 48)], "off by -1"),
        ([(0, 4), (29, 35), (45, 50)], "off by 1"),
    ],
)
def test_a_way_of_counting_that_fits_every_mention_is_repaired(spans, said):
    result = read_text(TEXT + mentions(spans))
    assert (result.spans, result.problems) == (RIGHT, [("offsets_repaired", 1)])
    assert said in result.findings[0].message


def test_spaces_added_after_the_title():
    result = read_text(TEXT.replace("potters.", "potters.   ") + mentions(RIGHT))
    assert (result.spans, result.problems) == ([(0, 4), (31, 37), (47, 52)], [("offsets_repaired", 1)])


@pytest.mark.parametrize(("start", "problems"), [(0, [("offsets_repaired", 1)]), (1, [])])
def test_an_empty_title_with_or_without_its_space(start, problems):
    result = read_text(f"7|t|\n7|a|Gout hurts.\n7\t{start}\t{start + 4}\tGout\tSign\n")
    assert (result.spans, result.problems) == ([(1, 5)], problems)


def test_outer_spaces_are_cut_and_missing_text_is_taken_from_the_document():
    result = read_text(TEXT + mentions([(0, 5), (28, 34), (44, 49)], ["Rash ", "", "colic"]))
    assert (result.mentions, result.problems) == (["Rash", "eczema", "colic"], [])


@pytest.mark.parametrize(("end", "text"), [(4, "Rash  "), (5, "Rash")])
def test_a_difference_in_outer_spaces_is_reported(end, text):
    result = read_text(TEXT + mentions([(0, end), (28, 34)], [text, "eczema"]))
    assert (result.mentions[0], result.spans[0], result.problems) == (
        "Rash",
        (0, end),
        [("text_mismatch", 3)],
    )


def test_spaces_after_every_mention_move_no_span():
    assert read_text(TEXT + mentions(RIGHT[:2], ["Rash ", "eczema "])).spans == RIGHT[:2]


def test_accents_that_were_split_from_their_letters():
    result = read_text("71|t|Ne\u0301e cafe\u0301 Rash\n" + mentions([(4, 8), (9, 13)], ["café", "Rash"]))
    assert (result.spans, result.problems) == ([(5, 10), (11, 15)], [])
    assert "accents" in result.notes


def test_a_span_of_no_length():
    assert read_text(TEXT + mentions([(0, 4), (3, 3)], ["Rash", ""])).problems == [("empty_span", 4)]


@pytest.mark.parametrize(
    ("line_end", "start", "problems"),
    [("\r\n", 18, []), ("\r\n", 16, [("offsets_repaired", None)]), ("\n", 18, [("offsets_repaired", None)])],
)
def test_line_ends_counted_or_not(line_end, start, problems):
    save(Path("a.txt"), line_end.join(["Kiln log.", "Then:", "colic", "passed."]))
    result = read_text(f"T1\tDisease {start} {start + 5}\tcolic{line_end}", "a.ann")
    assert result.documents[0].text[slice(*result.spans[0])] == "colic"
    assert (result.mentions, result.problems) == (["colic"], problems)
    assert all("a.txt" in finding.message and "CRLF" in finding.message for finding in result.findings)


def test_bytes_are_found_although_one_mention_is_wrong():
    result = read_text("71|t|µµµ Rash eczema colic\n" + mentions([(7, 11), (12, 18), (2, 7)]))
    assert (result.spans[:2], result.problems) == ([(4, 8), (9, 15)], [("text_mismatch", 4)])
    assert "UTF-8 bytes" in result.notes


def test_a_unit_that_is_given_is_not_overruled():
    content = "71|t|µµµ Rash eczema\n71\t7\t11\t{}\tDisease\t-\n"
    assert read_text(content.format(""), offset_unit="bytes").mentions == ["Rash"]
    assert read_text(content.format("Rash"), offset_unit="characters").problems == [("text_mismatch", 2)]


def test_a_unit_that_nothing_tells_is_reported():
    result = read_text("71|t|µµµ Rash eczema\n71\t4\t8\t\tDisease\t-\n")
    assert result.mentions == ["Rash"] and "assumed to count characters" in result.notes
