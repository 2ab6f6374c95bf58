import random
import re
import string
from collections import Counter

import pytest

from corpusdx import query

TRAIN = {
    "t1": "[Wilson's disease|Disease|D000001] [gout|Disease|D000002] [gout|Disease|D000002] "
    "[Gout|Disease|D000003] [ache|Disease|-1] [zinc|Chemical|D000009]",
}
TEST = {
    "x1": "[WILSON-S\u00a0 disease.|Disease|D000001] [gout|Disease|D000003] [ache|Disease|D000004] "
    "[podagra|Disease|D000002] [Podagra|Disease|D000002] [both|Disease|D000005|D000001] "
    "[pang|Disease|-1] [zinc|Disease|D000009] [flu|Disease|D000006]",
}


def strata(scope="all", left="a/train", right="a/test"):
    sql = "select * from novelty where scope = ? and left_bundle = ? and right_bundle = ?"
    return {row["stratum"]: row["annotations"] for row in query(sql, [scope, left, right])}


@pytest.mark.parametrize("convention", ["paper", "strict"])
def test_strata_refined_set_and_lookup_are_the_same_under_either_convention(build, convention):
    build({"a": {"train": TRAIN, "test": TEST}}, convention=convention)
    rows = query("select stratum from annotation_novelty where scope = 'disease' order by annotation_index")
    assert [row["stratum"] for row in rows] == 3 * ["memorized"] + 3 * ["synonym"] + 3 * ["new_concept"]
    assert strata("all") == {"memorized": 4, "synonym": 3, "new_concept": 2}
    refined = query("select mention_string, annotations from refined_test_set where scope = 'disease'")
    assert dict(tuple(row.values()) for row in refined) == {"podagra": 2, "both": 1, "zinc": 1, "flu": 1}
    lookup = query(
        "select annotations, answered, correct, accuracy from lookup_baseline where scope = 'disease'"
    )
    assert lookup == [{"annotations": 8, "answered": 2, "correct": 1, "accuracy": 1 / 8}]
    assert {row["share"] for row in query("select share from novelty where scope = 'cell'")} == {None}


def test_a_side_without_links_has_only_memorized_and_unseen(build):
    project = """
bundles: {tests: [a/test, b/test], trains: [a/train, b/train]}
comparisons:
  mixed: [{left: b/train, right: a/test}, {left: trains, right: tests}]
"""
    bare = {"train": {"u": "[flu|Disease]"}, "test": {"v": "[gout|Disease] [mumps|Disease] [Mumps|Disease]"}}
    build({"a": {"train": TRAIN, "test": TEST}, "b": bare}, project=project)
    assert strata(left="b/train", right="b/test") == {"memorized": 0, "unseen": 3}
    assert strata(left="b/train") == {"memorized": 1, "unseen": 8}
    assert strata(left="trains", right="tests") == {
        "memorized": 6,
        "synonym": 3,
        "new_concept": 1,
        "unseen": 2,
    }
    cell = "where scope = 'all' and right_bundle = 'b/test'"
    assert query(f"select correct, accuracy from lookup_baseline {cell}") == [
        {"correct": None, "accuracy": None}
    ]
    assert len(query(f"from refined_test_set {cell}")) == 2


def test_the_cookbook_lists_a_declared_pair_of_one_corpuss_splits(build):
    project = "comparisons: {tuning: [{left: a/dev, right: a/test}]}"
    build({"a": {"train": TRAIN, "dev": TEST, "test": TEST}}, project=project)
    listed = [
        (row["left_bundle"], row["right_bundle"], row["memorized"]) for row in query("novelty_by_corpus")
    ]
    assert listed == [("a/dev", "a/test", 1), ("a/train", "a/test", 4 / 9)]


def test_strata_agree_with_a_plain_calculation(build):
    generator = random.Random(0)
    marks = [*"aAßΣσİ1é–-_\\^`~/:@ \u2009\u00a0"]
    separators = re.compile(rf"[\s{re.escape(string.punctuation)}]+")

    def mentions():
        return [
            (
                "x" + "".join(generator.choices(marks, k=3)) + generator.choice("Σ.y"),
                [f"D{generator.randrange(400):06}" for _ in range(generator.randint(1, 2))],
            )
            for _ in range(300)
        ]

    def plain(mention):
        return separators.sub(" ", mention.lower()).strip()

    sides = {"train": mentions(), "test": mentions()}
    build(
        {
            "a": {
                split: {split: " ".join(f"[{text}|Disease|{'|'.join(ids)}]" for text, ids in side)}
                for split, side in sides.items()
            }
        }
    )
    strings = {plain(text) for text, _ in sides["train"]}
    concepts = {concept for _, ids in sides["train"] for concept in ids}
    expected = [
        (
            plain(text),
            "memorized" if plain(text) in strings else "synonym" if concepts & {*ids} else "new_concept",
        )
        for text, ids in sides["test"]
    ]
    rows = query(
        "select mention_string, stratum from annotation_novelty where scope = 'all' order by annotation_index"
    )
    assert [tuple(row.values()) for row in rows] == expected
    assert strata() == Counter(stratum for _, stratum in expected)
