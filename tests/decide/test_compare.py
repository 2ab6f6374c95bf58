"""The three questions of `compare`."""

import random
from pathlib import Path

import pytest

import corpusdx
from corpusdx import CorpusdxError, InputError
from corpusdx._decide.compare.text import describe_fit
from support import cli, pubtator

SHARED = "[Belfry tremor|Disease|D000004]\nSix ringers shook after a long peal on the old bells."
KEPT = "[Gout|Disease|D000001]\nA report that no release has touched."
LONG = "[Ague|Disease|D000011]\n" + " ".join(f"note{number}" for number in range(80))
COPIES = [
    ("c1", LONG),
    ("c1", LONG),
    ("c2", LONG + " [itch|Disease|D000012]"),
    ("c3", LONG[:400]),
    ("c4", KEPT.replace("report", "[report|Disease|D000013]")),
    ("c5", SHARED),
    ("c6", SHARED),
]
OLD = {
    "1": KEPT,
    "2": "[Gout|Disease|D000001], [rash|Disease|D000002], [salt|Disease|D000003]\n"
    "mild [cough|Disease|D000004]",
    "3": "On [feaver|Disease|D000005]\nThen [rash|Disease|D000002] "
    "and [itch|Disease] and [dread|Disease|D000006].",
    "4": "[Gout|Disease|D000001]\nWithdrawn.",
    "5": "Renamed\n[rash|Disease|D000002]",
    "6": "Moved\n[rash|Disease|D000002]",
}
NEW = {
    "1": KEPT,
    "2": "[Gout|Disease|D000009], rash, [salt|Chemical|D000003]\n[mild cough|Disease|D000004]",
    "3": "More: On [fever|Disease|D000005]\nThen [rash|Disease|D000002] "
    "and [itch|Disease|D000007] and [dread|Disease].",
    "50": "Renamed\n[rash|Disease|D000002]",
    "7": "Fresh\n[wart|Disease|D000008]",
}


def story(seed):
    """Words, each with whether it is annotated, and what a second release does to it."""
    rng = random.Random(seed)
    return [
        (f"w{seed}x{n}", rng.choice(["plain", "kept", "added", "removed", "relinked", "new"]))
        for n in range(30)
    ]


def release(is_new):
    marks = {
        "kept": ("D000001", "D000001"),
        "added": (None, "D000001"),
        "removed": ("D000001", None),
        "relinked": ("D000001", "D000002"),
    }

    def word(text, fate):
        link = marks.get(fate, (None, None))[is_new]
        return f"[{text}|Disease|{link}]" if link else text

    return {
        f"s{seed}": "Title\n" + " ".join(word(*one) for one in story(seed) if is_new or one[1] != "new")
        for seed in range(20)
    }


@pytest.fixture(scope="module")
def warehouse(load, tmp_path_factory):
    ontology = tmp_path_factory.mktemp("ontology") / "ills.obo"
    ontology.write_text(
        "format-version: 1.2\n\n[Term]\nid: ILL:0\nname: ill\n\n"
        "[Term]\nid: ILL:1\nname: gout\nis_a: ILL:0\nxref: MESH:D000001\n\n"
        "[Term]\nid: ILL:2\nname: ague\nis_a: ILL:0\n"
    )
    test = (
        "[gout|Disease|D000001] [Podagra|Disease|D000001] [wart|Disease|D000008]\n[verruca|Disease|D000008]"
    )
    return load(
        {
            "a": {"train.txt": {"91000001": KEPT}, "test.txt": {"91000002": test, "91000003": SHARED}},
            "b": {
                "all.txt": {
                    "91000003": SHARED,
                    "91000001": KEPT,
                    "91000004": "[podagra|Disease|D000001] [Wart|Disease|D000008]\n[x|Disease|OMIM:100100]",
                }
            },
            "copies": {"train.txt": COPIES, "dev.txt": {"c8": LONG, "c9": "Part\n" + LONG[60:200]}},
            "genes": {"test.txt": {"g": "[p1|Gene|100100] [p2|Gene|7]\n[gout|Disease|D000001]"}},
            "bare": {"test.txt": {"n": "[Gout|Disease]\n[wart|Disease]"}},
            "old": {"train.txt": OLD},
            "new": {"train.txt": NEW, "test.txt": {"6": OLD["6"]}},
            "first": {"all.txt": release(False)},
            "second": {"all.txt": release(True)},
        },
        also=[("ingest", "terminology", "ills", ontology)],
    )


def coverage(answer, facet):
    return [(row["rank"], row["bundle"], row[facet] and row[facet]["coverage"]) for row in answer["ranking"]]


def test_fit_ranks_by_the_share_of_all_listed_concepts(warehouse):
    ids = ["D000001", "mesh:D000008", "MESH:D000008", "MESH:D000004", "D777777", "to do"]
    answer = corpusdx.compare_fit(["bare", "a/train", "genes", "a/test"], concepts=ids, warehouse=warehouse)
    assert coverage(answer, "concepts") == [
        (1, "a/test", 0.75),
        (2, "a/train", 0.25),
        (2, "genes", 0.25),
        (None, "bare", None),
    ]
    assert answer["ranking"][0]["concepts"]["uncovered"] == [
        {"identifier": "MESH:D777777", "name": None, "uses": 1}
    ]
    assert answer["ranking"][2]["concepts"]["in_target"] == pytest.approx(1 / 3)
    assert [row["id"] for row in answer["target"]["unresolved"]] == ["D777777", "to do"]


@pytest.mark.parametrize(
    "text",
    [
        "D000001\nD000008\nD777777\n",
        "\ufeffMeSH ID\r\n\r\nMESH:D000001\r\n  d000008 \r\n\r\nMSH:D777777",
        "name;identifier\ngout;D000001\nwart;MESH_D000008\nnothing;D777777\n",
        "D000001, D000008, D777777",
        "```csv\nidentifier,name\nD000001,gout\nD000008,wart\nD777777,nothing\n```\n",
        "D000001\tgout\nhttp://id.nlm.nih.gov/mesh/D000008\twart\nD777777\tnothing at all\n",
        "D000001 Gout\nMESH:D000008 Wart, type 2\nD777777 nothing at all\n",
        "D000001\t12\nD000008\t7\nD777777\t1\n",
        "name,code\ngout,D000001\ntype 2 wart,D000008\nnothing,D777777\n",
    ],
)
def test_a_list_of_concepts_is_read_as_people_save_it(warehouse, text):
    Path("ids").write_bytes(text.encode())
    answer = corpusdx.compare_fit("a/test", concepts="ids", warehouse=warehouse)
    assert coverage(answer, "concepts") == [(1, "a/test", 2 / 3)]
    assert [row["id"][-7:] for row in answer["target"]["unresolved"]] == ["D777777"]


def test_ids_without_a_prefix_get_one_only_where_it_is_plain(warehouse):
    def fit(ids, **options):
        return corpusdx.compare_fit(["b", "genes"], concepts=ids, warehouse=warehouse, **options)

    guessed = fit([100100, 7, 8])
    assert coverage(guessed, "concepts") == [(1, "genes", 2 / 3), (2, "b", 0)]
    assert "read as NCBIGENE" in guessed["warnings"][0]["message"]
    with pytest.raises(InputError, match="NCBIGENE or OMIM"):
        fit(["100100"])
    assert coverage(fit(["100100"], prefix="omim"), "concepts") == [(1, "b", 1), (2, "genes", 0)]


def test_fit_to_a_bundle_leaves_it_out_and_falls_back_on_strings(warehouse):
    answer = corpusdx.compare_fit(target="b", warehouse=warehouse)
    assert "b" not in [row["bundle"] for row in answer["ranking"]]
    best = answer["ranking"][0]
    assert (best["bundle"], best["concepts"]["coverage"], best["shared_documents"]) == ("a/test", 0.75, 1)
    unlinked = corpusdx.compare_fit(["a/train", "a/test"], target="bare", warehouse=warehouse)
    assert unlinked["ranked_by"] == "strings"
    assert coverage(unlinked, "strings") == [(1, "a/test", 1), (2, "a/train", 0.5)]


def test_another_vocabulary_is_pointed_out_and_compared_through_cross_references(warehouse):
    options = {"concepts": ["ILL:1", "ILL:2"], "warehouse": warehouse}
    apart = corpusdx.compare_fit("a/train", **options)
    assert coverage(apart, "concepts") == [(1, "a/train", 0)]
    assert [warning["kind"] for warning in apart["warnings"]] == ["other_vocabulary"]
    mapped = corpusdx.compare_fit("a/train", terminology="ills", **options)
    assert coverage(mapped, "concepts") == coverage(mapped, "branches") == [(1, "a/train", 0.5)]
    assert mapped["warnings"] == []


def test_an_obsolete_id_stands_for_its_successor(sample_warehouse):
    answer = corpusdx.compare_fit(concepts=["TOY:0000190", "TOY:0000101"], warehouse=sample_warehouse)
    assert answer["target"]["concepts"] == 1
    assert coverage(answer, "concepts")[0] == (1, "clinic/test", 1)


def test_fit_accounts_for_every_listed_concept(sample_warehouse):
    ids = ["TOY:0000101", "toy:0000101", "TOY:0000190", "TOY:0000102|TOY:0000103", "NIL", "TOY:0000998"]
    answer = corpusdx.compare_fit(concepts=ids, warehouse=sample_warehouse)
    target = answer["target"]
    assert target["account"] == {"counted": 3, "repeated": 1, "merged": 1, "no_concept": 1, "extra": 1}
    assert (target["listed"], target["concepts"]) == (6, 4)
    assert [tuple(row.values()) for row in target["not_counted"]] == [
        ("toy:0000101", None, "repeated", "TOY:0000101"),
        ("TOY:0000190", None, "merged", "TOY:0000101"),
        ("NIL", None, "no_concept", None),
    ]
    assert (
        "Of the 6 ids listed: 3 counted; 1 listed before; 1 listed before under another id; "
        "1 NIL or no id at all. Entries that hold several ids add 1."
    ) in describe_fit(answer)


def test_the_account_of_any_list_adds_up(sample_warehouse):
    rng = random.Random(0)
    pool = [f"TOY:0000{number}" for number in (101, 102, 103, 190, 998)] + ["NIL", "to do"]
    for _ in range(4):
        ids = ["TOY:0000101", *("|".join(rng.sample(pool, rng.choice([1, 1, 2]))) for _ in range(6))]
        target = corpusdx.compare_fit("bench/test", concepts=ids, warehouse=sample_warehouse)["target"]
        extra = target["account"].pop("extra")
        assert sum(target["account"].values()) == len(ids)
        assert target["account"]["counted"] + extra == target["concepts"]


def test_fit_to_articles_compares_their_shares(sample_warehouse):
    Path("pmids.csv").write_text(
        "PMID\nPMID: 99000111\n99000201.0\n\n99 000 203\n99,000,208\n99000208\n12\nabc\n"
    )
    options = ("--pmids", "pmids.csv", "--warehouse", sample_warehouse)
    answer = cli("compare", "fit", *options, "--by", "years", "--format", "json").json
    assert answer == corpusdx.compare_fit(pmids="pmids.csv", by="years", warehouse=sample_warehouse)
    assert answer["target"]["unresolved"] == [{"id": "12", "line": 8}, {"id": "abc", "line": 9}]
    counts = {"counted": 4, "repeated": 1, "merged": 0, "no_metadata": 2, "extra": 0}
    assert (answer["target"]["account"], answer["target"]["documents"]) == (counts, 4)
    assert [row["line"] for row in answer["target"]["not_counted"]] == [7, 8, 9]
    # The target is of 2022 twice, 2023 and 2024; bench/test is of 2013, 2022, 2023 and 2024.
    assert coverage(answer, "years") == [(1, "bench/test", 0.75), (2, "clinic/test", 0)]
    best = answer["ranking"][0]
    assert best["years"]["gaps"] == [{"value": "2022", "name": "2022", "target_share": 0.5, "share": 0.25}]
    assert best["shared_documents"] == 1
    out = cli("compare", "fit", *options).out
    assert "ranked by topics" in out
    assert "Of the 7 ids listed: 4 counted; 1 listed before; 2 without metadata." in out
    suggested = cli("suggest", "clinic", "--pool-pmids", *options[1:]).out
    assert "Of the 7 pool ids listed: 4 counted" in suggested


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({}, "Give one target"),
        ({"concepts": ["D000001"], "target": "a"}, "Give one target"),
        ({"concepts": "absent.txt"}, "absent.txt: no such file"),
        ({"concepts": []}, "holds no ids"),
        ({"concepts": ["gout"]}, "no corpus and no terminology"),
        ({"concepts": ["D000001"], "by": "years"}, "Choose from: branches, concepts"),
        ({"pmids": [91000001]}, "--fetch"),
        ({"target": "a", "by": "topics"}, "need metadata and MeSH"),
    ],
)
def test_mistakes_of_fit_are_named(warehouse, options, said):
    with pytest.raises(CorpusdxError, match=said):
        corpusdx.compare_fit(warehouse=warehouse, **options)


def test_add_counts_no_gain_from_a_document_that_must_be_left_out(warehouse):
    answer = corpusdx.compare_add("a/train", "b", warehouse=warehouse)
    assert answer["documents"] == {"base": 1, "added": 3, "test": 2, "usable": 1}
    assert [(row["document_id"], row["match_bundle"]) for row in answer["leave_out"]] == [
        ("91000003", "a/test")
    ]
    assert [row["document_id"] for row in answer["already_in_base"]] == ["91000001"]
    assert [(row["value"], row["test_uses"]) for row in answer["concepts"]["values"]] == [
        ("MESH:D000008", 2),
        ("OMIM:100100", 0),
    ]
    assert [answer["strings"][key] for key in ("before", "new", "new_in_test")] == [1, 3, 2]
    assert answer["branches"] is None
    assert [tuple(row.values()) for row in answer["stratum_changes"]] == [
        ("synonym", "memorized", 1),
        ("new_concept", "memorized", 1),
        ("new_concept", "synonym", 1),
    ]
    assert [(row["before"], row["after"]) for row in answer["strata"]] == [(1, 3), (1, 1), (3, 1)]
    assert cli("compare", "add", "a/train", "b", "--format", "json", "--warehouse", warehouse).json == answer


def test_add_counts_each_document_once_and_none_that_the_base_has(warehouse):
    answer = corpusdx.compare_add("a/train", "copies", warehouse=warehouse)
    assert (answer["documents"]["added"], answer["documents"]["usable"]) == (9, 3)
    assert answer["not_usable"] == {"in_test": 2, "in_base": 1, "repeated": 3}
    assert [(row["document_id"], row["match_document_id"]) for row in answer["repeated"]] == [
        ("c8", "c1"),
        ("c1", "c1"),
        ("c2", "c1"),
    ]
    assert [(row["value"], row["uses"]) for row in answer["concepts"]["values"]] == [("MESH:D000011", 2)]
    out = cli("compare", "add", "a/train", "copies", "--warehouse", warehouse).out
    assert "3 of 9 documents can be used" in out
    assert "2 with a match in the test data; 1 already in the base; 3 repeated within the added data" in out


def test_add_never_trains_on_the_test_split(warehouse):
    answer = corpusdx.compare_add("a/train", ["a/test", "bare"], warehouse=warehouse)
    assert [row["document_id"] for row in answer["leave_out"]] == ["91000002", "91000003"]
    assert answer["stratum_changes"] == [{"before": "new_concept", "after": "memorized", "annotations": 1}]
    assert corpusdx.compare_add("a/train", "bare", warehouse=warehouse)["concepts"] is None
    with pytest.raises(CorpusdxError, match="holds documents of a/test"):
        corpusdx.compare_add("a", "b", warehouse=warehouse)
    assert "no test split" in cli("compare", "add", "b", "bare", "--warehouse", warehouse).err


def test_add_gives_no_figure_of_test_data_that_is_absent_or_has_no_links(warehouse):
    for test, strings in ((None, None), ("bare", 2)):
        answer = corpusdx.compare_add("first", "b", test=test, warehouse=warehouse)
        assert (answer["concepts"]["new"], answer["concepts"]["new_in_test"]) == (3, None)
        assert {row["test_uses"] for row in answer["concepts"]["values"]} == {None}
        assert answer["strings"]["new_in_test"] == strings


def test_releases_tell_each_kind_of_change(warehouse):
    answer = corpusdx.compare_releases("old", "new", warehouse=warehouse)

    def changes(rows, key):
        return sorted(((row["old"] or row["new"])[key], row["change"], *row["altered"]) for row in rows)

    assert changes(answer["document_changes"], "document_id") == [
        ("2", "altered", "annotations"),
        ("3", "altered", "text", "annotations"),
        ("4", "removed"),
        ("5", "altered", "id"),
        ("6", "altered", "split"),
        ("7", "added"),
    ]
    assert changes(answer["annotation_changes"], "mention") == [
        ("Gout", "altered", "link"),
        ("Gout", "removed"),
        ("cough", "altered", "span"),
        ("dread", "altered", "link"),
        ("feaver", "altered", "mention"),
        ("itch", "altered", "link"),
        ("rash", "removed"),
        ("salt", "altered", "label"),
        ("wart", "added"),
    ]
    assert answer["links"] == {"old": 11, "new": 10, "unchanged": 7, "added": 2, "removed": 3, "altered": 1}
    assert answer["concepts"] == {
        "added": ["MESH:D000007", "MESH:D000008", "MESH:D000009"],
        "removed": ["MESH:D000006"],
    }
    assert (
        cli("compare", "releases", "old", "new", "--format", "json", "--warehouse", warehouse).json == answer
    )


def test_releases_find_planted_changes_though_every_offset_moves(warehouse):
    fates = [fate for seed in range(20) for _, fate in story(seed)]
    assert pubtator(release(False)) != pubtator(release(True))
    for old, new, gained, lost in (
        ("first", "second", "added", "removed"),
        ("second", "first", "removed", "added"),
    ):
        counts = corpusdx.compare_releases(old, new, warehouse=warehouse)["annotations"]
        assert [counts[key] for key in ("unchanged", "added", "removed", "altered")] == [
            fates.count(fate) for fate in ("kept", gained, lost, "relinked")
        ]
    same = corpusdx.compare_releases("old", "old", warehouse=warehouse)
    assert (same["document_changes"], same["annotation_changes"]) == ([], [])
