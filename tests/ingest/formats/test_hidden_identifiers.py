"""Identifiers that stand in notes, labels and extra columns, and labels that are no kind of entity."""

from pathlib import Path

import pytest

from ingest.formats.reading import read_text
from ingest.formats.writers import save

GOUT = "T1\tSign 0 4\tGout\n"


@pytest.fixture(autouse=True)
def _text(_own_folder):
    save(Path("a.txt"), "Gout in potters\nDr Lee saw gout.\n")


def noted(*notes, **options):
    lines = "".join(f"#{n}\tAnnotatorNotes T1\t{note}\n" for n, note in enumerate(notes, 1))
    return read_text(GOUT + lines, "a.ann", **options)


@pytest.mark.parametrize(
    ("notes", "link"),
    [
        (["C0018099"], "UMLS:C0018099"),
        ([" c0018099 "], "UMLS:C0018099"),
        (["C0018099 C0003868"], "UMLS:C0018099|UMLS:C0003868"),
        (["C0018099,C0003868", "C0018099"], "UMLS:C0018099|UMLS:C0003868"),
        (["C0025598; metformin; Organic Chemical"], "UMLS:C0025598"),
        (["C0042845; vitamin B12; Vitamin | C0025598; metformin; Drug"], "UMLS:C0042845|UMLS:C0025598"),
        (["C0018099; gout; Disease C0003868; arthritis, gouty; Disease"], "UMLS:C0018099|UMLS:C0003868"),
        (["Gout (MESH:D006073)"], "MESH:D006073"),
        (["CUI: C0018099"], "UMLS:C0018099"),
        (["HP_0001997"], "HP:0001997"),
        (["CUI-less"], "NIL"),
        (["ask again: is this a sign?"], None),
        (["see PMID:9000101"], None),
        ([""], None),
    ],
)
def test_notes(notes, link):
    result = noted(*notes)
    assert (result.links, result.problems) == ([link], [])
    assert ("taken from notes" in result.notes) == bool(link)


@pytest.mark.parametrize("note", ["perhaps not C0018099", "90560007", "8000/3"])
def test_a_note_that_may_hold_an_identifier_is_reported(note):
    result = noted(note)
    assert (result.links, result.problems) == ([None], [("identifiers_not_read", 2)])
    assert noted(note, identifiers_in_notes=False).problems == []


def test_the_option_for_notes():
    assert noted("C0018099", identifiers_in_notes=False).links == [None]
    assert noted("M10.9", identifiers_in_notes=True).links == ["LOCAL:M10.9"]


def test_a_reference_wins_over_a_note():
    content = GOUT + "#1\tAnnotatorNotes T1\tC0018099\nN1\tReference T1 MESH:D006073\tGout\n"
    assert read_text(content, "a.ann").links == ["MESH:D006073"]


@pytest.mark.parametrize(
    ("written", "link"),
    [
        ("Reference T1 OntoBiotope:OBT:000007\tGout", "OBT:000007"),
        ("OntoBiotope Annotation:T1 Referent:OBT:000007", "OBT:000007"),
        ("Reference T1 Diseases:MESH:D006073\tGout", "MESH:D006073"),
        ("Reference T1 NCBI_Taxonomy:9606\tGout", "NCBITAXON:9606"),
    ],
)
def test_a_database_before_a_prefixed_identifier(written, link):
    assert read_text(f"{GOUT}N1\t{written}\n", "a.ann").links == [link]


def test_labels_that_are_identifiers():
    content = "T1\tC0018099 0 4\tGout\nT2\tHP_0001997 27 31\tgout\nT3\tPerson 8 15\tpotters\n"
    plain = read_text(content, "a.ann")
    assert (plain.links, plain.problems) == ([None] * 3, [("labels_look_like_identifiers", 1)])
    linked = read_text(content, "a.ann", identifiers_in_labels=True)
    assert (linked.links, linked.problems) == (["UMLS:C0018099", "HP:0001997", None], [])
    assert [one.label for one in linked.annotations] == ["UMLS", "HP", "Person"]
    assert read_text(content, "a.ann", identifiers_in_labels=False).problems == []


@pytest.mark.parametrize("label", ["Grade3", "T047", "CD4_cell", "H1N1", "Stage:2"])
def test_a_label_with_a_digit_is_a_label(label):
    assert read_text(f"T1\t{label} 0 4\tGout\n", "a.ann").problems == []


def test_spans_of_the_layout_are_left_out():
    mentions = "T3\tTitle 16 18\tDr\nT4\tSign 0 4\tGout\n"
    content = f"T1\tTitle 0 15\tGout in potters\nT2\tParagraph 16 32\tDr Lee saw gout.\n{mentions}"
    result = read_text(content, "a.ann")
    assert result.mentions == ["Dr", "Gout"] and "mark the layout" in result.notes
    assert len(read_text(content, "a.ann", layout_labels=[]).mentions) == 4
    assert read_text(mentions, "a.ann").mentions == ["Dr", "Gout"]


@pytest.mark.parametrize(
    ("columns", "link", "problems"),
    [
        ("p|SUB|A|1|V\tRSID:900", '"TMVAR:p|SUB|A|1|V"|DBSNP:rs900', []),
        ("p|SUB|A|1|V;RS#:900", '"TMVAR:p|SUB|A|1|V"|DBSNP:rs900', []),
        ("\tRSID:900", "DBSNP:rs900", []),
        ("rs900\tRSID:900", "DBSNP:rs900", []),
        ("D000001|D000002\tA1|1V", "MESH:D000001|MESH:D000002", []),
        ("D000001\tC0018099", "MESH:D000001", [("identifiers_not_read", 3)]),
    ],
)
def test_a_seventh_column_of_pubtator(columns, link, problems):
    result = read_text(f"71|t|A1V\n71|a|It eased.\n71\t0\t3\tA1V\tVariant\t{columns}\n")
    assert (result.links, result.problems) == ([link], problems)
