"""Each kind of candidate on an invented corpus of its own, beside look-alikes that must raise none."""

import json
import shutil

import duckdb
import pytest

from corpusdx._base.locations import EXAMPLES
from support import pubtator, quick_build

SHARED = "A study\nThe [loom cough|{}|{}] of weavers yields to {} within days."


def lines(text, *annotations):
    rows = [f"1\t{start}\t{end}\t{mention}\tDisease\tX:1" for start, end, mention in annotations]
    return "\n".join([f"1|t|{text}", "1|a|", *rows, ""])


def many(*marks):
    return {number: f"Case {number}\n{mark}" for number, mark in enumerate(marks, 1)}


CORPORA = {
    "within": {7: "[Ague|Disease|X:1] again\nThe [ague|Disease|X:1] and an [ague|Disease|X:2]."},
    "across": many(
        *["[ague|Disease|X:1]"] * 3,
        "[ague|Disease|X:2]",
        "[cold|Disease|X:3]",
        "[cold|Disease|X:4]",
        *["[LC|Disease|X:5]"] * 3,
        "[LC|Disease|X:6]",
    ),
    "alike": many(
        "[ague and gout|Disease|X:1|X:2]",
        "[ague and gout|Disease|X:2|X:1]",
        "[NO|Chemical|X:3] is no [Ca|Chemical|X:4]",
        "[CA|Chemical|X:5], [CD4+|Cell|X:6], [CD4-|Cell|X:7]",
        "[gout|Disease|X:2] is gouty, and [saturnine gout|Disease|X:8] is not",
    ),
    "nil": many("[ague|Disease|X:1], [ague|Disease|X:1], [ague|Disease|-1]"),
    "labels": many(
        "[woad|Chemical], [woad|Chemical], [woad|Plant]", *["[madder|Plant]"] * 3, "[madder|Chemical]"
    ),
    "defined": many(
        "[loom cough|Disease|X:1] ([LC|Disease|X:2])",
        "[dye rash|Disease|X:3] ([DR|Disease|X:3])",
        "[mill fever|Disease|X:4], [MF|Disease|X:5]",
    ),
    "bare": {1: "Ague in Århus\nThe [ague|Disease|X:1] is no plague; ague recurs."},
    "cut": many("[loom cough|Disease|X:1] or loom [cough|Disease|X:1]"),
    "spans": lines(
        "ague, gout and dropsy (pox) with a dry ro\u0302t",
        (0, 5, "ague,"),
        (5, 10, " gout"),
        (15, 19, "drop"),
        (22, 26, "(pox"),
        (28, 32, "flux"),
        (35, 43, "dry rôt"),
        (33, 33, ""),
        (900, 904, "itch"),
    ),
    "twice": lines("ague and gout", (0, 4, "ague"), (0, 4, "ague"), (9, 13, "gout")),
    "spelled": many(
        "[dye diseases|Disease|MESH:D990004|-1], [dye diseases|Disease|MESH:D990004]",
        "[pox,|Disease|-1]",
        "[pox,|Disease]",
    ),
    "doubled": lines("ague", (0, 4, "ague")) + "1\t0\t4\tague\tDisease\tX:1|-1\n",
    "known": many(
        "[grit lung|Disease|MESH:D990002]",
        "[tonic|Disease|MESH:D990007]",
        "[ague|Disease|MESH:D999999]",
        "[dye diseases|Disease|MESH:D990004]",
        "[Dust diseases|Disease|MESH:D990002] [tonic|Chemical|MESH:D990007]",
        "[old|Thing|OLD:2] [merged|Thing|OLD:3] [live|Thing|OLD:1]",
    ),
    "first": {31000001: SHARED.format("Disease", "X:1", "[woad|Chemical|X:9]")},
    "second": {31000001: SHARED.format("DiseaseOrPhenotypicFeature", "X:2", "woad")},
    "third": {
        31000002: "Abstract\n[Quarry palsy|Disease|X:1] is rare in the north.",
        31000003: "Tabs\n[Pit gout|Disease|X:1] is rare in the south.",
    },
    "fourth": {
        31000002: "Full text\nWe saw [quarry palsy|Disease|X:2] and [ague|Disease|X:3] in the north.",
        31000003: "Tabs\n[Pit|Disease|X:1] gout\tis rare in the south.",
    },
}
ONTOLOGY = """format-version: 1.2

[Term]
id: OLD:1
name: living
alt_id: OLD:3

[Term]
id: OLD:2
name: gone
is_obsolete: true
"""


@pytest.fixture(scope="module")
def ask(built, tmp_path_factory):
    ontology = tmp_path_factory.mktemp("ontology") / "old.obo"
    ontology.write_text(ONTOLOGY)
    corpora = {name: {"test": content} for name, content in CORPORA.items()}
    corpora["copies"] = {
        "train": {5: "Copy\nA [dyer|Person] with [woad|Chemical] on both [hands|Organ]."},
        "test": {6: "Copy\nA [dyer|Person] with [woad|Drug] on both hands.", 8: "Other\n[feet|Organ]"},
    }
    corpora["withheld"] = {"train": many(*["[ague|Disease|X:1]"] * 3), "test": {9: "Hidden\n[ague|Disease]"}}
    corpora["filled"] = {"train": many(*["[ague|Disease|X:1]"] * 3), "test": {9: "Hidden\n[ague|Disease|-1]"}}
    terminologies = {"headings": EXAMPLES / "sample" / "headings.xml", "old": ontology}
    return built(corpora, "audit_summary", terminologies=terminologies)


def found(ask, corpus, columns="kind, document_id, mention"):
    return sorted(ask(f"select {columns} from audit_candidates where corpus = ?", corpus))


def test_the_rarer_link_of_a_document_is_named_with_its_place(ask):
    (row,) = found(ask, "within", "kind, rank, link, detail, context, file, line")
    assert row[:4] == ("link_conflict", 1, "X:2", "X:2 in 1 place of this document, but X:1 in 2")
    assert row[4] == "Ague again The ague and an ⟦ague⟧."
    assert row[5].endswith("within-test.pubtator")
    assert pubtator(CORPORA["within"]).split("\n")[row[6] - 1].endswith("X:2")


def test_across_documents_a_rare_link_ranks_above_polysemy_and_short_forms(ask):
    assert ask("select kind, document_id from audit_candidates where corpus = 'across' order by rank") == [
        ("rare_link", "4"),
        ("varying_link", "5"),
        ("varying_link", "6"),
        ("short_form", "10"),
    ]


@pytest.mark.parametrize("corpus", ["alike", "withheld", "filled"])
def test_look_alikes_raise_nothing(ask, corpus):
    assert ask("select count(*) from annotations where corpus = ?", corpus)[0][0] > 3
    assert found(ask, corpus) == []


def test_nil_beside_a_concept_is_a_conflict(ask):
    assert found(ask, "nil", "kind, detail") == [
        ("link_conflict", "no concept in 1 place of this document, but X:1 in 2")
    ]


def test_labels_are_compared_without_links(ask):
    assert found(ask, "labels", "kind, mention, label") == [
        ("label_conflict", "woad", "Plant"),
        ("rare_label", "madder", "Chemical"),
    ]


def test_a_short_form_in_brackets_is_held_to_its_long_form(ask):
    assert found(ask, "defined") == [("definition_conflict", "1", "LC")]


def test_bare_repeats_are_whole_words_in_any_case(ask):
    assert found(ask, "bare", "kind, span_start, span_end, occurrences, context") == [
        ("unannotated_repeat", 0, 4, 1, "⟦Ague⟧ in Århus The ague is no plague; ague recurs."),
        ("unannotated_repeat", 37, 41, 1, "Ague in Århus The ague is no plague; ⟦ague⟧ recurs."),
    ]


def test_bare_text_has_the_line_of_its_document_and_no_annotation(ask):
    assert found(ask, "bare", "line, annotation_index") == [(1, None)] * 2


def test_a_string_that_is_cut_in_two_ways(ask):
    assert found(ask, "cut", "kind, mention") == [
        ("boundary_conflict", "cough"),
        ("boundary_conflict", "loom cough"),
    ]


def test_odd_spans(ask):
    assert found(ask, "spans", "kind, mention, context is null") == [
        ("empty_span", "", False),
        ("inside_word", "drop", False),
        ("outer_space", "gout", False),
        ("stray_punctuation", "(pox", False),
        ("stray_punctuation", "ague,", False),
        ("text_mismatch", "flux", False),
        ("text_mismatch", "itch", True),
    ]


@pytest.mark.parametrize(
    ("corpus", "fixes"),
    [
        ("within", [("ague", "relink", None, None, None, "X:1")]),
        ("nil", [("ague", "relink", None, None, None, "X:1")]),
        ("across", [("ague", "relink", None, None, None, "X:1")]),
        ("bare", [("ague", "add", None, None, "Disease", "X:1")] * 2),
        ("cut", [("cough", "move", 21, 31, None, None), ("loom cough", "move", 12, 17, None, None)]),
        ("twice", [("ague", "remove", None, None, None, None)]),
        ("known", [("merged", "relink", None, None, None, "OLD:1")]),
        (
            "labels",
            [
                ("madder", "relabel", None, None, "Plant", None),
                ("woad", "relabel", None, None, "Chemical", None),
            ],
        ),
        (
            "spans",
            [
                ("", "remove", None, None, None, None),
                ("ague,", "move", 0, 4, None, None),
                ("drop", "move", 15, 21, None, None),
                ("gout", "move", 6, 10, None, None),
            ],
        ),
    ],
)
def test_a_fix_is_suggested_where_the_evidence_points_to_one(ask, corpus, fixes):
    sql = (
        "select mention, suggested_fix, suggested_start, suggested_end, suggested_label, suggested_link "
        "from audit_candidates where corpus = ? and suggested_fix is not null order by all"
    )
    assert ask(sql, corpus) == fixes


def test_a_duplicate_is_shown_at_its_second_line(ask):
    assert found(ask, "twice", "kind, mention, line, occurrences") == [("duplicate_span", "ague", 4, 2)]


def test_the_nil_parts_of_a_link_make_no_other_link(ask):
    assert found(ask, "doubled", "kind, detail") == [("duplicate_span", "the span has this label 2 times")]
    assert found(ask, "spelled", "kind, occurrences") == [
        ("other_concept_name", 2),
        ("stray_punctuation", 1),
        ("stray_punctuation", 1),
    ]


def test_repeats_of_a_document_on_one_line_rank_in_their_order(built, tmp_path):
    annotation = {"infons": {"type": "Disease"}, "text": "ague,", "locations": [{"offset": 0, "length": 5}]}
    document = {"id": "x", "passages": [{"offset": 0, "text": "ague, again", "annotations": [annotation]}]}
    path = tmp_path / "repeats.json"
    path.write_text(json.dumps({"documents": [document] * 12}))
    ask = built({"repeats": {"test": path}}, "documents")
    with duckdb.connect(ask.warehouse) as con:
        for table in ("raw.documents", "raw.annotations"):
            con.execute(f"create or replace table {table} as from {table} order by document_key")
    quick_build(ask.warehouse, "audit_candidates")
    sql = "select occurrence from audit_candidates inner join documents using (document_key) order by rank"
    assert ask(sql) == [(number,) for number in range(1, 13)]


def test_links_are_held_against_the_terminology(ask):
    assert found(ask, "known") == [
        ("obsolete_link", "6", "merged"),
        ("obsolete_link", "6", "old"),
        ("other_concept_name", "4", "dye diseases"),
        ("unknown_link", "3", "ague"),
        ("wrong_category", "2", "tonic"),
    ]


def test_two_corpora_are_compared_only_on_the_types_that_both_annotate(ask):
    assert found(ask, "first", "mention, detail") == [
        ("loom cough", "the same text in second/test (document 31000001) links it to X:2")
    ]
    assert found(ask, "second") == [("copy_disagreement", "31000001", "loom cough")]


def test_one_article_is_compared_across_layouts_and_across_texts(ask):
    assert found(ask, "third", "mention, detail") == [
        (
            "Pit gout",
            "the same text in fourth/test (document 31000003) has no annotation of this type on this span",
        ),
        ("Quarry palsy", "the same article in fourth/test (document 31000002) links it to X:2"),
    ]


def test_copies_in_one_corpus(ask):
    assert [
        row[1:] for row in found(ask, "copies", "kind, split, mention") if row[0] == "copy_disagreement"
    ] == [
        ("test", "woad"),
        ("train", "hands"),
        ("train", "woad"),
    ]


def test_the_strict_convention_gives_the_same_candidates(ask):
    sql = "select * exclude (link, suggested_link) from audit_candidates order by corpus, rank"
    strict = quick_build(shutil.copy(ask.warehouse, "strict.duckdb"), "audit_candidates", convention="strict")
    with duckdb.connect(strict, read_only=True) as con:
        assert con.execute("select link from audit_candidates where corpus = 'nil'").fetchall() == [(None,)]
        assert con.execute(sql).fetchall() == ask(sql)


def test_the_summary_counts_every_candidate_and_says_what_it_could_not_check(ask):
    assert ask("select sum(candidates) from audit_summary where bundle not like '%/%'") == ask(
        "select count(*) from audit_candidates"
    )
    columns = "candidates, per_1000_annotations, not_checked"
    cell = f"select {columns} from audit_summary where bundle = ? and kind = ?"
    assert ask(cell, "across", "varying_link") == [(2, 200, None)]
    assert ask(cell, "across", "link_conflict") == [(0, 0, None)]
    assert ask(cell, "across", "unknown_link") == [(None, None, "no_terminology")]
    assert ask(cell, "labels", "rare_link") == [(None, None, "no_links")]
    assert ask(cell, "filled/test", "rare_link") == [(None, None, "no_links")]
