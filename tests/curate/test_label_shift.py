"""The check for labels whose share differs between splits."""

import random
from collections import Counter
from pathlib import Path

import pytest

import corpusdx
from corpusdx._check.label_shift import is_beyond_chance


def test_bursts_in_a_few_documents_are_chance():
    plain = Counter({(0, 20): 400})
    assert not is_beyond_chance(plain, Counter({(0, 20): 19, (200, 200): 1}), 0.01)
    assert is_beyond_chance(plain, Counter({(0, 20): 10, (2, 20): 10}), 0.01)
    assert not is_beyond_chance(Counter({(5, 5): 3}), Counter({(2, 2): 4}), 0.01)


def test_random_splits_rarely_warn():
    rng, warned = random.Random(0), 0
    for _ in range(200):
        sizes = [rng.randint(1, 30) for _ in range(120)]
        documents = [(rng.randint(0, size) * (rng.random() < 0.1), size) for size in sizes]
        warned += is_beyond_chance(Counter(documents[:100]), Counter(documents[100:]), 0.05)
    assert 0 < warned <= 15


def shifts(corpus, warehouse):
    checks = corpusdx.check(corpus, warehouse=warehouse)["checks"]
    return [check for check in checks if check["check"] == "label_shift"]


def test_check_warns_of_a_shift_until_it_is_accepted(curated):
    (found,) = shifts("shifted", curated)
    assert found["status"] == "warn"
    assert [list(row.values()) for row in found["rows"]] == [
        ["Chemical", "train", 0, "test", 0.5],
        ["Disease", "train", 1, "test", 0.5],
    ]
    assert shifts("mine", curated) == []
    Path("corpusdx.yml").write_text("check: {accept: [{corpus: shifted, check: label_shift, reason: meant}]}")
    assert [check["status"] for check in shifts("shifted", curated)] == ["accepted"]


def test_the_protein_mutations_of_tmvar3(real_warehouse):
    (found,) = shifts("tmvar3", real_warehouse)
    (row,) = (row for row in found["rows"] if row["label"] == "ProteinMutation")
    assert (row["left_share"], row["right_share"]) == pytest.approx((0.024, 0.115), abs=0.0005)
    assert shifts("bc5cdr", real_warehouse) == []
