from pathlib import Path

import pytest

from corpusdx_ingest import ReadContext
from corpusdx_ingest._formats import _registry as _readers
from ingest.formats.reading import read, read_text, refusal, source
from ingest.formats.writers import save


@pytest.fixture(autouse=True)
def _text(_own_folder):
    save(Path("a.txt"), "Hand and foot rash after lead\nglaze.")


def test_fragments():
    result = read_text(
        "T1\tSign 0 4;14 18\tHand rash\nT2\tSign 9 18\tfoot rash\nT3\tDrug 25 29;30 35\tlead glaze\n", "a.ann"
    )
    assert result.mentions == ["Hand rash", "foot rash", "lead glaze"]
    assert (result.spans, result.problems) == ([(0, 4), (14, 18), (9, 18), (25, 29), (30, 35)], [])


@pytest.mark.parametrize(
    "line",
    [
        "T1\tDrug 25 35\tlead glaze",
        "T1\tDrug 25 35\tlead\nglaze",
        "T1 Drug 25 35 lead glaze",
        "T1\tDrug\t25 35\tlead glaze",
    ],
)
def test_mention_lines_as_tools_write_them(line):
    result = read_text(line + "\n", "a.ann")
    assert (result.mentions, result.annotations[0].label, result.problems) == (["lead glaze"], "Drug", [])


def test_other_kinds_of_line():
    result = read_text(
        "N1\tReference T2 MESH:D007854\t\tLead\nT1\tSign 14 18\trash\nT2\tDrug 25 29\tlead\n"
        "T3\tCause 19 24\tafter\n"
        "N2\tReference T2 CHEBI:25016\nE1\tCause:T3 Theme:T1\nA1\tNegated E1\nM1\tSpeculation E1\n"
        "R1\tGives Arg1:T2 Arg2:T1\t\n*\tEquiv T1 T2\n#1\tAnnotatorNotes T1\tsure?\n",
        "a.ann",
    )
    assert (result.links, result.problems) == ([None, "MESH:D007854|CHEBI:25016", None], [])
    assert "triggers count" in result.notes


def test_an_empty_file_is_a_document():
    (document,) = read_text("", "a.ann").documents
    assert (document.id, document.file, document.annotations, len(document.passages)) == ("a", "a.txt", [], 1)


def test_problems_are_reported_in_one_pass():
    result = read_text(
        "T1\tSign 14 18\trash\nT2\tSign x\nT1\tSign 0 4\tFoot\nN1\tReference T9 MESH:D1\tx\n", "a.ann"
    )
    assert result.problems == [
        ("unreadable_line", 2),
        ("broken_reference", 3),
        ("broken_reference", 4),
        ("text_mismatch", 3),
    ]
    assert {finding.file for finding in result.findings} == {"a.ann"}


@pytest.mark.parametrize("tail", ["T2", "T2\tDrug 25", "T2\tDrug 25 2"])
def test_cut_off(tail):
    assert refusal("T1\tSign 14 18\trash\n" + tail, "a.ann").line == 2


def test_a_missing_text_is_named():
    assert "b.txt" in refusal("T1\tSign 14 18\trash\n", "b.ann").cause


def test_the_text_may_be_elsewhere():
    file = source(save(Path("notes/a.ann"), "T1\tSign 14 18\trash\n"))
    context = ReadContext(file, {"find_text": lambda name, _: source(name)})
    (document,) = _readers.read(_readers.detect(file), file, context)
    assert document.annotations[0].is_aligned and context.companions == [source("a.txt")]


def test_bionlp_reads_both_halves_once():
    save(Path("a.a1"), "T1\tSign 14 18\trash\n")
    save(
        Path("a.a2"),
        "T2\tTaxon 0 4\tHand\nN1\tNCBI_Taxonomy Annotation:T2 Referent:9606\n"
        "N2\tOnto Annotation:T1 Referent:OBT:000001\n",
    )
    result = read(Path())
    assert [(a.file, a.text) for a in result.annotations] == [("a.a1", "rash"), ("a.a2", "Hand")]
    assert result.links == ["OBT:000001", "NCBITAXON:9606"]


def test_a_text_that_looks_like_conll_is_still_a_text():
    save(Path("b.txt"), "group\tO\ngroup\tO\n")
    save(Path("b.ann"), "")
    assert [document.id for document in read(Path()).documents] == ["b"]


def test_knowtator_1_joins_classes_by_id():
    result = read_text(
        '<annotations textSource="C:\\texts\\a.txt">\n'
        '<classMention id="2"><mentionClass id="Sign"/></classMention>\n'
        '<annotation><mention id="1"/><span start="0" end="4"/><span start="14" end="18"/>'
        "<spannedText>Hand ... rash</spannedText></annotation>\n"
        '<annotation><mention id="2"/><span start="9" end="18"/>'
        "<spannedText>foot rash</spannedText></annotation>\n"
        '<annotation><mention id="3"/><span start="25" end="29"/></annotation>\n'
        '<classMention id="1"><mentionClass id="HP:0000988">rash</mentionClass></classMention></annotations>'
    )
    assert [(a.text, a.label) for a in result.annotations] == [
        ("Hand ... rash", "HP"),
        ("foot rash", "Sign"),
        ("lead", "Entity"),
    ]
    assert (result.links, result.problems) == (["HP:0000988", None, None], [("missing_label", 5)])


def test_knowtator_2():
    result = read_text(
        '<knowtator-project><document id="a" text-file="a.txt">\n'
        '<annotation><class id="http://purl.obolibrary.org/obo/MONDO_0000001"/>'
        '<span start="14" end="18">rash</span><span start="0" end="4">Hand</span></annotation>\n'
        '<annotation><class id="http://example.org/own#Sign"/><span start="9" end="13">foot</span>'
        '<span start="20" end="20"/></annotation></document></knowtator-project>'
    )
    assert [(a.text, a.label) for a in result.annotations] == [("Hand ... rash", "MONDO"), ("foot", "Sign")]
    assert (result.links, result.problems) == (["MONDO:0000001", None], [("empty_span", 3)])


def test_an_annotation_file_is_not_the_text_of_its_copy():
    line = "T1\tSign 0 4\tGout\n"
    save(Path("a.ann"), line)
    assert "is missing" in refusal(line, "a.ann.orig").cause
