"""Candidates whose evidence lies in the rest of the corpus, in a definition or in a terminology."""

import pytest

from support.terminologies import descriptors

NAMES = {
    "D900001": ("Woad", "D02.100"),
    "D900002": ("Madder", "D02.200"),
    "D900003": ("Weld", "D02.300"),
    "D900004": ("Orchil", "D02.400"),
    "D900005": ("Red Madder", "D02.500"),
    "D900006": ("Woad Oxidase", "D08.100"),
    "D900007": ("Vat Enzyme", "D08.200"),
    "D900008": ("Dyers", "M01.100"),
    "D900009": ("Alum", "D02.600"),
}
WORDS = ["ague", "gout", "dropsy", "palsy", "quinsy", "scurvy"]


def many(*marks):
    return {number: f"Case {number}\n{mark}" for number, mark in enumerate(marks, 1)}


def shifted(by, first=0, *, keeps_mentions=True):
    """Six annotations, of which those from the `first` on are off, and a second "scurvy" that is bare."""
    text, rows = " and ".join([*WORDS, "scurvy", f"case {first} {keeps_mentions}"]), []
    for number, word in enumerate(WORDS):
        start = text.index(word) + (by if number >= first else 0)
        end = start + len(word)
        rows.append(f"1\t{start}\t{end}\t{word if keeps_mentions else text[start:end]}\tDisease\tX:{number}")
    return "\n".join([f"1|t|{text}", "1|a|", *rows, ""])


CORPORA = {
    "usual": many(
        *["[Loom cough|Disease|X:1] and [ague|Disease|X:2]"] * 3,
        "A loom cough, and no plague or ague",
        "Ague",
    ),
    "halves": many(
        "[mill fever|Disease|X:1] (MF) is rare. MF passes.",
        "The dye-house rash ([DHR|Disease|X:2]) itches.",
        "MF is not defined here.",
        "[lack of vat enzyme|Disease|X:3] (VE), quarry [palsy|Disease|X:4] (QP) and [gout|Disease|X:5] (n)",
    ),
    "gaps": many(*["[ague|Disease|X:1]"] * 18, "[ague|Disease|-1]", "[itch|Disease]", "[vat|Tool]"),
    "habit": many(*["[ague|Disease|X:1]"] * 8, "[itch|Disease|-1]"),
    "names": many(
        "[woad|Chemical|MESH:D900001] oxidase and red [madder|Chemical|MESH:D900002]",
        "[weld|Chemical|MESH:D900003], [alum|Chemical|MESH:D900009], orchil, a vat enzyme and dyers",
    ),
    "retired": many(
        "[Weld|Chemical|MESH:C900003] and [WD|Chemical|MESH:C900003], [WD|Chemical|MESH:C900003]",
        "[woad|Chemical|MESH:C900001] or [madder|Chemical|MESH:C900001]",
    ),
    "backed": many(
        *["[LC|Disease|X:1]"] * 2, "[lung cough|Disease|X:2] or [LC|Disease|X:2]", "[LC|Disease|X:3]"
    ),
    "cases": many("[ague|Disease], [gout|Disease] and [itch|disease]"),
    "off": shifted(2),
    "late": shifted(2, first=3),
    "recut": shifted(2, keeps_mentions=False),
    "slip": shifted(2, first=5),
}


@pytest.fixture(scope="module")
def ask(built, tmp_path_factory):
    mesh = tmp_path_factory.mktemp("mesh") / "desc.xml"
    mesh.write_text(descriptors(NAMES))
    corpora = {name: {"test": content} for name, content in CORPORA.items()}
    return built(corpora, "audit_candidates", "findings", terminologies={"mesh": mesh})


def found(ask, corpus, columns="kind, document_id, mention, suggested_fix, suggested_link"):
    return ask(f"select {columns} from audit_candidates where corpus = ? order by all", corpus)


def test_a_string_is_missed_only_if_it_is_annotated_in_three_times_as_many_documents(ask):
    assert found(ask, "usual", "kind, context, label, link, suggested_fix, annotation_key, detail") == [
        (
            "usually_annotated",
            "Case 4 A ⟦loom cough⟧, and no plague or ague",
            "Disease",
            "X:1",
            "add",
            None,
            "annotated in 3 documents, and only bare in 1",
        )
    ]


def test_the_bare_half_of_a_definition_is_missed_throughout_its_document(ask):
    assert found(ask, "halves") == [
        ("unannotated_definition", "1", "MF", "add", "X:1"),
        ("unannotated_definition", "1", "MF", "add", "X:1"),
        ("unannotated_definition", "2", "dye-house rash", "add", "X:2"),
    ]


def test_a_link_is_missed_where_nine_in_ten_have_one(ask):
    assert [row for row in found(ask, "gaps") if row[0] == "missing_link"] == [
        ("missing_link", "19", "ague", "relink", "X:1"),
        ("missing_link", "20", "itch", None, None),
    ]
    assert found(ask, "habit") == []


def test_names_count_by_what_the_corpus_does_with_their_branch(ask):
    assert found(ask, "names", "kind, mention, suggested_fix, suggested_start, suggested_link") == [
        ("part_of_name", "madder", "move", 24, "MESH:D900005"),
        ("part_of_name", "woad", "remove", None, None),
        ("unannotated_name", "orchil", "add", None, "MESH:D900004"),
    ]


def test_a_retired_identifier_has_a_successor_if_its_mentions_name_one_concept(ask):
    assert found(ask, "retired") == [
        ("unknown_link", "1", "WD", "relink", "MESH:D900003"),
        ("unknown_link", "1", "WD", "relink", "MESH:D900003"),
        ("unknown_link", "1", "Weld", "relink", "MESH:D900003"),
        ("unknown_link", "2", "madder", None, None),
        ("unknown_link", "2", "woad", None, None),
    ]


def test_a_sense_that_its_document_also_spells_out_is_no_candidate(ask):
    assert found(ask, "backed", "kind, document_id") == [("short_form", "4")]


def test_labels_that_differ_only_in_case_are_a_finding_and_a_candidate(ask):
    assert found(ask, "cases", "kind, mention, suggested_label") == [("label_spelling", "itch", "Disease")]
    ((corpus, message),) = ask("select corpus, message from findings where kind = 'labels_differ_in_case'")
    assert corpus == "cases"
    assert message.startswith("the labels disease and Disease differ only in letter case")


@pytest.mark.parametrize(
    ("corpus", "kind", "start", "occurrences"),
    [("off", "text_mismatch", 2, 6), ("late", "text_mismatch", 31, 3), ("recut", "inside_word", 2, 6)],
)
def test_a_shifted_document_is_one_candidate(ask, corpus, kind, start, occurrences):
    assert found(ask, corpus, "kind, span_start, occurrences, suggested_fix, detail[:24]") == [
        (kind, start, occurrences, None, "the offsets look shifted")
    ]


def test_one_span_that_is_off_is_no_shift(ask):
    assert found(ask, "slip", "detail") == [("the text at the span is not the mention",)]
