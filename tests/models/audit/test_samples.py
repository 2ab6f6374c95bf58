"""Overlap at equal size, and the figures of evidence, against plain Python."""

import random
import re
from collections import Counter
from hashlib import md5
from math import comb
from statistics import mean

import pytest

MARTS = ("sampled_overlap", "evidence", "concept_growth")
SAMPLED = (
    "select * exclude (left_bundle, right_bundle) from sampled_overlap where left_bundle = ? order by all"
)


def random_split(seed, size):
    rng = random.Random(seed)
    draws = (
        rng.choices(range(3000), [1 / (rank + 1) for rank in range(3000)], k=rng.randint(0, 12))
        for _ in range(size)
    )
    return {
        f"d{seed}x{number}": "Title\n"
        + " ".join(f"[{rng.choice('mM')}{n}|Disease|{f'X:{n // 2}' if n % 9 else '-1'}]" for n in drawn)
        for number, drawn in enumerate(draws)
    }


def marks(split):
    return [re.findall(r"\[(\w+)\|Disease\|([^\]]+)", text) for text in split.values()]


def of_counts(counts, link="X:1"):
    return {1: "Title\n" + " ".join(f"[m{n}|Disease|{link}]" for n in counts)}


SMALL, LARGE, TEST = random_split(1, 120), random_split(2, 1500), random_split(3, 150)


@pytest.fixture(scope="module")
def ask(built):
    corpora = {
        "small": {"train": SMALL, "test": TEST},
        "large": {"train": LARGE, "test": TEST},
        "reversed": {"train": dict(reversed(SMALL.items())), "test": dict(reversed(TEST.items()))},
        "exact": {
            "train": of_counts(range(500), ""),
            "test": of_counts([*range(400, 800), *range(400, 500)], ""),
        },
        "short": {"train": of_counts(range(500)), "test": of_counts(range(499))},
    }
    return built(corpora, *MARTS)


def sampled(ask, corpus, columns, level="mention"):
    sql = f"select {columns} from sampled_overlap where left_bundle = ? and scope = 'all' and level = ?"
    (row,) = ask(sql, f"{corpus}/train", level)
    return row


def test_a_sample_of_everything_is_the_whole_overlap(ask):
    assert sampled(ask, "exact", "status, samples, jaccard, jaccard_min, jaccard_max") == (
        "sampled",
        5,
        *[1 / 8] * 3,
    )


def test_what_cannot_be_sampled_says_why(ask):
    columns = "status, samples, left_occurrences, right_occurrences, jaccard"
    assert sampled(ask, "short", columns) == ("too_small", 0, 500, 499, None)
    assert sampled(ask, "exact", columns, "identifier") == ("no_links", 0, None, None, None)


def test_the_order_of_documents_and_the_names_of_files_change_nothing(ask):
    assert ask(SAMPLED, "small/train") == ask(SAMPLED, "reversed/train")
    assert sampled(ask, "small", "status") == ("sampled",)


def test_equal_size_removes_the_effect_of_size(ask):
    whole = dict(ask("select left_bundle, jaccard from overlap where scope = 'all' and level = 'mention'"))
    assert whole["small/train"] - whole["large/train"] > 0.04
    assert sampled(ask, "small", "jaccard") == pytest.approx(sampled(ask, "large", "jaccard"), abs=0.02)


def chances(split, size):
    counts = Counter(mention for document in marks(split) for mention, _ in document)
    total = counts.total()
    missed = {n: comb(total - n, size) / comb(total, size) for n in set(counts.values())}
    return {mention: 1 - missed[n] for mention, n in counts.items()}


def test_samples_are_unbiased_and_follow_the_seed_and_size(built):
    left, right = chances(LARGE, 300), chances(TEST, 300)
    shared = sum(chance * right.get(mention, 0) for mention, chance in left.items())
    expected = shared / (sum(left.values()) + sum(right.values()) - shared)
    rows = []
    for seed in range(3):
        settings = {"sample_seed": str(seed), "sample_size": "300"}
        ask = built({"c": {"train": LARGE, "test": TEST}}, "sampled_overlap", settings=settings)
        rows.append(sampled(ask, "c", "seed, sample_size, jaccard, jaccard_max - jaccard_min"))
    assert [row[:2] for row in rows] == [(0, 300), (1, 300), (2, 300)]
    assert len({row[2] for row in rows}) == 3
    assert all(row[3] > 0 for row in rows)
    assert mean(row[2] for row in rows) == pytest.approx(expected, abs=0.01)


def test_evidence(ask):
    documents = marks(TEST)
    strings = Counter(mention.lower() for document in documents for mention, _ in document)
    uses = Counter(link for document in documents for _, link in document if link != "-1")
    once = list(uses.values()).count(1)
    (row,) = ask(
        "select * exclude (bundle, scope, convention) from evidence "
        "where bundle = 'small/test' and scope = 'disease'"
    )
    assert row == (
        150,
        strings.total(),
        len(strings),
        sum(n for _, n in strings.most_common(10)) / strings.total(),
        sum(sorted(map(len, documents))[-10:]) / strings.total(),
        len(uses),
        once,
        once / len(uses),
    )


def test_evidence_without_links_or_annotations_is_null(ask):
    sql = "select annotations, top10_document_share, concepts from evidence where bundle = ? and scope = ?"
    assert ask(sql, "exact/test", "all") == [(500, 1, None)]
    assert ask(sql, "small/test", "cell") == [(0, None, 0)]


def test_concepts_grow_in_the_seeded_order(ask):
    by_id = dict(zip(TEST, marks(TEST), strict=True))
    ordered = [by_id[key] for key in sorted(by_id, key=lambda key: md5(f"0:{key}".encode()).hexdigest())]
    steps = [150 * step // 20 for step in range(1, 21)]
    expected = [(n, len({link for document in ordered[:n] for _, link in document} - {"-1"})) for n in steps]
    sql = (
        "select documents, concepts from concept_growth where bundle = ? and scope = 'all' order by documents"
    )
    assert ask(sql, "small/test") == ask(sql, "reversed/test") == expected
    assert ask(sql, "exact/test") == []
