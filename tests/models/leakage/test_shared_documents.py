import json
import random
from collections import Counter
from pathlib import Path

import pytest

import corpusdx
from corpusdx import query
from models.leakage.texts import all_pairs, components, edited, jaccard, recall, shingles, words
from support import pubtator
from support.loading import brat, write

REASONS = ("same_id", "same_text", "near_duplicate", "same_article")


def pairs(left="a/train", right="a/test"):
    rows = query("select * from shared_documents where left_bundle = ? and right_bundle = ?", [left, right])
    return {(r["left_document_id"], r["right_document_id"]): (r["reason"], r["similarity"]) for r in rows}


def bioc(documents):
    return json.dumps(
        {
            "documents": [
                {"id": name, "infons": infons, "passages": [{"offset": 0, "text": text, "annotations": []}]}
                for name, infons, text in documents
            ]
        }
    )


def test_each_reason_comes_with_the_exact_similarity(build):
    train = {
        "90000001": "one two three four five six",
        "spaced": "Red cells, white cells and platelets.",
        "joined": "the T cell line grew very well",
        "cased": "ΟΔΟΣ is not a road in İzmir",
        "near": "a b c d e f g h i j",
        "PMC-5-caption-1": "k l m n o p q r s",
        "short": "Results and discussion",
    }
    test = {
        "90000001": "one two three four five seven",
        "spaced2": "Red\u00a0cells ,  white cells\nand platelets .",
        "joined2": "the Tcell line grew very well",
        "cased2": "οδος is not a road, in İzmir!",
        "near2": "a b c d e f g h i x",
        "PMC-5-caption-2": "k l m n o t u v w",
        "short2": "Results and discussion",
    }
    build({"a": {"train": train, "test": test}})
    assert pairs() == {
        ("90000001", "90000001"): ("same_id", 1 / 3),
        ("spaced", "spaced2"): ("same_text", 1),
        ("joined", "joined2"): ("same_text", 0),
        ("cased", "cased2"): ("near_duplicate", 1),
        ("near", "near2"): ("near_duplicate", 5 / 7),
        ("PMC-5-caption-1", "PMC-5-caption-2"): ("same_article", 1 / 9),
    }
    assert pairs("a/test", "a/train") == {pair[::-1]: value for pair, value in pairs().items()}


def test_two_clean_corpora_leak_into_each_other(build):
    build(
        {
            "a": {"train": {"90000011": words(1), "90000012": words(2)}, "test": {"90000013": words(3)}},
            "b": {
                "train": {"90000014": words(4)},
                "test": {"90000011": words(1), "b-7": words(2).replace(" ", "  ", 1), "90000015": words(5)},
            },
        }
    )
    matrix = query("select * from leakage_matrix")
    shared = {
        (r["left_bundle"], r["right_bundle"]): (r["same_id"], r["same_text"], r["share"]) for r in matrix
    }
    assert len(shared) == 16
    assert {pair: value for pair, value in shared.items() if value != (0, 0, 0)} == {
        ("a/train", "b/test"): (1, 1, 2 / 3),
        ("b/test", "a/train"): (1, 1, 1),
    }
    assert [tuple(row.values()) for row in query("leave_out_of_training")] == [
        ("a/train", "90000011", "90000011", "b/test"),
        ("a/train", "90000012", "90000012", "b/test"),
    ]


def test_ids_that_merely_coincide_prove_nothing(build):
    def corpus(seed, *names):
        return {"test": {name: words(f"{seed}{name}") for name in names}}

    build(
        {
            "a": corpus(1, "7", "20500", "doc1", "90000001", "90000002", "90000003", "90000004"),
            "b": corpus(2, "7", "20500", "doc1", "90000001", "90000005", "90000006", "90000007"),
            "c": corpus(3, "7", "20500", "doc1"),
            "d": corpus(4, "PMID-7"),
            "e": corpus(5, "PMID:7"),
        }
    )
    found = query("select left_corpus, right_corpus, left_document_id from shared_documents")
    assert {tuple(row.values()) for row in found if row["left_corpus"] < row["right_corpus"]} == {
        ("a", "b", "90000001"),
        ("a", "b", "20500"),
        ("d", "e", "PMID-7"),
    }


@pytest.mark.parametrize(
    ("train", "test", "shared"),
    [("1 2 3", "1 2", ""), ("s0 s1 s2", "s0 s1", ""), ("1 2 3", "3 4", "3"), ("1 2 3", "1", "1")],
)
def test_ids_that_count_again_in_each_split_prove_nothing(build, train, test, shared):
    splits = {"train": train, "test": test}
    build(
        {"a": {split: {name: words(split + name) for name in ids.split()} for split, ids in splits.items()}}
    )
    assert [name for name, _ in pairs()] == shared.split()


def test_a_number_that_the_user_says_is_no_pmid_is_none(build):
    Path("notes.pubtator").write_text(pubtator({"90000001": words(1), "90000002": words(2)}))
    corpusdx.ingest_corpus("b", ["notes.pubtator"], id_type="none")
    build({"a": {"train": {"90000001": words(3), "90000003": words(2)}}})
    leaks = query("select document_id, pmid, reason from leaked_documents where corpus = 'b'")
    assert leaks == [{"document_id": "90000002", "pmid": None, "reason": "same_text"}]


@pytest.mark.parametrize(
    ("number", "id_type", "is_shared"),
    [(90000001, None, True), (90000001, "none", False), (7, None, False), (7, "pmid", True)],
)
def test_what_the_user_says_of_bare_numbers_holds_in_any_format(build, number, id_type, is_shared):
    write(brat(f"notes/{number}"))
    corpusdx.ingest_corpus("b", "notes", id_type=id_type)
    build({"a": {"train": {f"PMID-{number}": words(3)}}})
    leaks = query("select reason from leaked_documents where corpus = 'b'")
    assert leaks == [{"reason": "same_id"}] * is_shared


def test_the_list_to_leave_out_serves_test_splits_of_any_name(build):
    Path("a").mkdir()
    for split in ("Train", "Test", "test_b", "dev"):
        Path("a", split).write_text(pubtator({split: words(1)}))
    corpusdx.ingest_corpus("a", [f"{path.name}={path}" for path in Path("a").iterdir()])
    build({"contest": {"train": {"x": words(2)}, "dev": {"y": words(2)}}})
    listed = {row["bundle"]: row["test_bundles"] for row in query("leave_out_of_training")}
    assert listed["a/Train"] == "a/Test, a/test_b"
    assert listed["contest/train"] == "contest/dev"
    assert "contest/dev" not in listed
    assert query("from exclusion_list where test_bundle = 'a/Train'") == []


def test_made_up_ids_prove_nothing(build):
    def sentence(seed):
        return "".join(f"{word}\tO\n" for word in words(seed).split()) + "\n"

    build(
        {"a": {"test": sentence(1) + sentence(2)}, "b": {"test": sentence(3) + sentence(1)}}, suffix="conll"
    )
    assert [reason for reason, _ in pairs("a/test", "b/test").values()] == ["same_text"]


def test_an_article_is_followed_through_its_other_ids_and_the_metadata(build):
    Path("ids.csv").write_text("pmid,pmcid,year\n90000003,PMC33,2001\n")
    corpusdx.ingest_metadata(["ids.csv"])
    known = [
        ("x", {"pmid": "90000001", "pmcid": "PMC11"}, words(1)),
        ("y", {"pmid": "90000002", "doi": "10.1000/y"}, words(2)),
        ("z", {"pmid": "90000003"}, words(3)),
    ]
    others = [
        ("PMC11-sec-1", {}, words(4)),
        ("v", {"doi": "10.1000/Y"}, words(5)),
        ("PMC33", {}, words(6)),
    ]
    build({"a": {"train": bioc(known)}, "b": {"test": bioc(others)}}, suffix="json")
    assert pairs("a/train", "b/test") == {
        ("x", "PMC11-sec-1"): ("same_article", 0),
        ("y", "v"): ("same_id", 0),
        ("z", "PMC33"): ("same_id", 0),
    }


@pytest.mark.parametrize(("convention", "rows"), [("paper", 2), ("strict", 0)])
def test_a_repeat_follows_the_convention(build, convention, rows):
    build({"a": {"train": [("x", words(1)), ("x", words(1))]}}, convention=convention)
    assert len(query("select * from shared_documents")) == rows


def test_the_threshold_is_the_projects_and_includes_its_value(build):
    train = {"x": "a b c d e f g", "y": "k l m n o p"}
    test = {"half": "a b c d e f z", "third": "k l m n o z"}
    build({"a": {"train": train, "test": test}}, project="leakage: {near_duplicate_threshold: 0.5}")
    assert pairs() == {("x", "half"): ("near_duplicate", 0.5)}


def test_the_search_finds_planted_edits_of_short_and_long_texts(build):
    generator = random.Random(0)
    texts = {f"d{n}x": words(n, generator.choice((7, 12, 25, 60, 400))) for n in range(400)}
    texts |= {f"{name}y": edited(text, generator) for name, text in texts.items()}
    build({"a": {"train": texts}})
    found = pairs("a/train", "a/train")
    for (one, other), (_, similarity) in found.items():
        assert similarity == jaccard(shingles(texts[one]), shingles(texts[other])) >= 0.3
    expected = all_pairs(texts)
    for low, high, least in ((0.5, 2, 0.99), (0.3, 0.5, 0.95)):
        hits, planted = recall(expected, found, low, high)
        assert planted > 50
        assert hits >= least * planted


@pytest.mark.parametrize("seed", range(2))
def test_the_linear_tables_agree_with_the_pairs(build, seed):
    generator = random.Random(seed)
    texts = [words(n, 24) + end for n in range(25) for end in ("", "!", " x", " y z")] + ["Too short"]
    names = [f"9000{n:04}" for n in range(40)] + [f"PMC-{n}-sec-{m}" for n in range(1, 12) for m in range(4)]

    def split():
        return [(generator.choice(names), generator.choice(texts)) for _ in range(12)]

    build({corpus: {name: split() for name in ("train", "dev", "test")} for corpus in "ab"})
    shared = query("select * from shared_documents")
    by_keys = {(row["left_document_key"], row["right_document_key"]): row for row in shared}
    assert len(by_keys) == len(shared)
    assert {row["reason"] for row in shared} == set(REASONS)

    strongest = {}
    for row in sorted(shared, key=lambda row: -REASONS.index(row["reason"])):
        strongest[row["left_bundle"], row["right_bundle"], row["right_document_key"]] = row["reason"]
    leaked = query("select * from leaked_documents")
    assert {
        (r["left_bundle"], r["right_bundle"], r["document_key"]): r["reason"] for r in leaked
    } == strongest
    for row in leaked:
        pair = by_keys[row["left_document_key"], row["document_key"]]
        assert (row["reason"], row["similarity"]) == (pair["reason"], pair["similarity"])

    counts = Counter((left, right, reason) for (left, right, _), reason in strongest.items())
    for row in query("select * from leakage_matrix"):
        assert all(
            row[reason] == counts[row["left_bundle"], row["right_bundle"], reason] for reason in REASONS
        )

    edges = [(row["left_document_key"], row["right_document_key"]) for row in query("from duplicate_edges")]
    within = [keys for keys, row in by_keys.items() if row["left_corpus"] == row["right_corpus"]]
    assert components(edges) == components(within)


def test_many_copies_and_many_parts_take_linear_space(build):
    size = 600
    copies = {f"c{n}x": words(0) for n in range(size)}
    parts = {f"PMC-1-caption-{n}": words(n + 1, 8) for n in range(size)}
    build({"a": {"train": copies, "test": parts}})
    stored = query("select max(estimated_size) as most from duckdb_tables() where schema_name <> 'raw'")
    assert stored == [{"most": 2 * size}]
    assert len(query("from duplicate_edges")) == 2 * (size - 1)
    assert query("select count(*) as pairs from shared_documents") == [{"pairs": 2 * size * (size - 1)}]
