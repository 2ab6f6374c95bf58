"""Proposed splits, loaded again and measured by the marts."""

import csv
import random
import re
import shutil
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

import pytest

import corpusdx
from corpusdx import CorpusdxError
from support import cli, pubtator, quick_build
from support.loading import rows as stored, write


def abstract(number):
    """Every fifth document is rich in chemicals. Two in turn have a disease of their own."""
    rng = random.Random(number)
    words = " ".join(f"w{rng.randrange(10**6)}" for _ in range(8))
    own = f"[ail{number // 2}|Disease|D{number // 2:06}]"
    drugs = " ".join(f"[Drug-{rng.randrange(4)}|Chemical|-1]" for _ in range(6 * (number % 5 == 0)))
    return f"{own} and [{rng.choice(['gout', 'Gout'])}|Disease|D900000]\n{words} {drugs}"


TRAIN = [(f"9900{n:04}", abstract(n)) for n in range(45)] + [
    ("99000003", abstract(3)),
    ("=1+1", abstract(90)),
]
TEST = [(f"9900{n:04}", abstract(n)) for n in range(45, 56)] + [("99000007", abstract(7)), ("c", abstract(9))]
MARTS = (
    "documents",
    "scopes",
    "link_concepts",
    "scope_mentions",
    "scope_splits",
    "duplicate_edges",
    "leaked_documents",
)
TAGGED = "\n".join(f"w{n}\tB-Disease\nx{n % 3}\tB-Disease\n" for n in range(20))


@pytest.fixture(scope="module")
def warehouse(load):
    corpora = {
        "mine": {"train.txt": TRAIN, "test.txt": TEST},
        "blind": {
            "train.txt": {"b1": abstract(1), "b2": abstract(2)},
            "test.txt": {"b3": "No answers\nhere"},
        },
        "whole": {"one.conll": TAGGED},
        "notes": {"all.txt": [(f"note{n}x", f"{abstract(900)} Case {n}.") for n in range(40)]},
        "alike": {"all.txt": [(f"a{n}", abstract(1)) for n in range(9)] + [("a0", abstract(2))]},
    }
    return load(corpora)


def rows(path):
    with Path(path).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def by_marts(warehouse, right):
    where = f"where scope = 'all' and left_bundle = 'mine/train' and right_bundle = 'mine/{right}'"
    sql = (
        f"select level, seen_rate from overlap {where} and level in ('mention', 'identifier') "
        f"union all select 'string', share from novelty {where} and stratum = 'memorized'"
    )
    return dict(row.values() for row in corpusdx.query(sql, warehouse=warehouse))


@pytest.mark.parametrize("convention", ["paper", "strict"])
def test_the_proposal_loads_passes_the_check_and_has_the_figures_promised(warehouse, convention):
    own = shutil.copy(warehouse, "own.duckdb")
    if convention == "strict":
        quick_build(own, convention=convention)
    options = {"sizes": {"test": 20, "train": 60, "dev": 20}, "lower_seen_rate": True, "level": "identifier"}
    answer = corpusdx.resplit("mine", out="new.csv", warehouse=own, **options)
    assert answer["groups"] == 57
    assert [split["shared_documents"] for split in answer["before"]["splits"]] == [2, 2]
    assert answer["before"]["splits"][1]["seen_rate"] == pytest.approx(by_marts(own, "test"))
    assert {split["split"]: split["documents"] for split in answer["after"]["splits"]} == answer["sizes"]
    # Gout is always seen, and is half of the uses.
    placing = answer["after"]["among_random"]["identifier"]
    assert (placing["seen_rate"], placing["higher"]) == (0.5, 200)
    assert len(rows("new.csv")) == 60
    assert "'=1+1" in [row["document_id"] for row in rows("new.csv")]
    cli("check", "mine", "--warehouse", own, status=1)

    cli("ingest", "corpus", "mine", warehouse.parent / "mine", "--splits", "new.csv", "--warehouse", own)
    quick_build(own)
    cli("check", "mine", "--warehouse", own)
    for split in answer["after"]["splits"][1:]:
        assert split["seen_rate"] == pytest.approx(by_marts(own, split["split"]))
    proposed = rows("new.csv")
    again = corpusdx.resplit("mine", out="new.csv", warehouse=own, **options)
    assert again["before"] == answer["after"]
    assert rows("new.csv") == proposed


def test_what_a_table_left_out_stays_out_of_the_next_one():
    documents = [("x", abstract(1)), ("x", abstract(2)), *((f"d{n}", abstract(n)) for n in range(3, 9))]
    write({"own/a.txt": pubtator(documents), "own/b.txt": pubtator({"gone": abstract(9)})})
    kept = "".join(f"d{n},test,\n" for n in range(3, 9))
    write({"splits.csv": f"document_id,split,occurrence\nx,,1\nx,train,2\ngone,,\n{kept}"})
    loading = ("ingest", "corpus", "own", "own", "--splits", "splits.csv")
    texts = "select document_id, text from raw.documents order by all"
    cli(*loading)
    before = stored(texts)
    quick_build(Path("warehouse.duckdb"))
    loaded = Path("splits.csv").read_bytes()
    cli("resplit", "own", "--out", "splits.csv", "--random-splits", 0)
    assert Path("splits.csv.1.bak").read_bytes() == loaded
    cli(*loading)
    assert len(before) == 7
    assert stored(texts) == before


def test_labels_are_balanced_and_the_seed_alone_decides_the_file(warehouse):
    for name, seed in (("one", 1), ("same", 1), ("other", 2)):
        sizes = ("--size", "train=0.75", "--size", "test=0.25")
        options = ("--out", name, "--seed", seed, "--format", "json", "--warehouse", warehouse)
        answer = cli("resplit", "mine", *sizes, *options).json
        assert [split["labels"] for split in answer["after"]["splits"]] == [
            {"Chemical": 60, "Disease": 90},
            {"Chemical": 18, "Disease": 30},
        ]
    assert Path("one").read_bytes() == Path("same").read_bytes() != Path("other").read_bytes()


def test_random_splits_have_the_seen_rate_that_the_corpus_implies(warehouse):
    # Half of each sentence's mentions are its own, and half are among the three that all share.
    answer = corpusdx.resplit("whole", random_splits=50, warehouse=warehouse)
    assert answer["sizes"] == {"train": 16, "dev": 2, "test": 2}
    assert answer["before"]["among_random"] == {"mention": None, "string": None, "identifier": None}
    assert answer["after"]["among_random"]["mention"] == (
        {
            "seen_rate": 0.5,
            "random_splits": 50,
            "lower": 0,
            "higher": 0,
            "min": 0.5,
            "median": 0.5,
            "max": 0.5,
        }
    )
    assert [warning["kind"] for warning in answer["warnings"]] == ["sentences_as_documents"]
    assert "Give --out" in cli("resplit", "whole", "--warehouse", warehouse).out


@pytest.mark.parametrize("convention", ["paper", "strict"])
def test_a_frozen_split_stays_whole_and_its_duplicates_are_left_out(warehouse, convention):
    own = warehouse
    if convention == "strict":
        own = quick_build(shutil.copy(warehouse, "own.duckdb"), *MARTS, convention=convention)
    sizes = {"train": 3, "dev": 1}
    answer = corpusdx.resplit("mine", out="new.csv", freeze="test", sizes=sizes, warehouse=own)
    table = rows("new.csv")
    assert [row["document_id"] for row in table if row["split"] == "test"] == [name for name, _ in TEST]
    assert [row["document_id"] for row in table if not row["split"]] == ["99000007", "99000009"]
    assert [row["frozen_document_id"] for row in answer["left_out"]] == ["99000007", "c"]
    assert answer["sizes"] == {"train": 34 if convention == "paper" else 33, "dev": 11, "test": 13}
    assert [split["shared_documents"] for split in answer["after"]["splits"]] == [0, 0, 0]


def test_freezing_alone_only_takes_the_leaks_out(warehouse):
    said = cli("resplit", "mine", "--freeze", "mine/test", "--out", "new.csv", "--warehouse", warehouse).out
    assert Counter(row["split"] for row in rows("new.csv")) == {"train": 45, "test": 13, "": 2}
    assert "belong with a frozen document: 2" in said


def test_folds_keep_groups_together_and_are_measured_against_each_other(warehouse):
    answer = corpusdx.resplit("mine", out="new.csv", folds=5, warehouse=warehouse)
    table = rows("new.csv")
    assert Counter(row["split"] for row in table) == {f"fold{n}": 12 for n in range(1, 6)}
    for group in (["99000003"], ["99000007"], ["99000009", "c"]):
        assert len({row["split"] for row in table if row["document_id"] in group}) == 1
    mentions = defaultdict(list)
    for row, (_, text) in zip(table, TEST + TRAIN, strict=True):
        mentions[row["split"]] += re.findall(r"\[(.*?)\|", text)
    for fold in answer["after"]["splits"]:
        others = {one for name, own in mentions.items() if name != fold["split"] for one in own}
        assert fold["seen_rate"]["mention"] == pytest.approx(
            mean(one in others for one in mentions[fold["split"]])
        )


def test_a_split_without_answers_is_pointed_out(warehouse):
    assert "test has no annotations" in cli("resplit", "blind", "--warehouse", warehouse).err


@pytest.mark.parametrize(
    ("corpus", "options", "said"),
    [
        ("mine/train", {}, "no corpus 'mine/train'"),
        ("mine", {"sizes": {"test": 20}}, "two or more"),
        ("mine", {"sizes": {"test": 20, "Test": 20}}, "two or more different"),
        ("mine", {"sizes": {"train": "most", "test": 1}}, "size of train is 'most'"),
        ("mine", {"sizes": {"train": "nan", "test": 1}}, "above 0"),
        ("mine", {"sizes": {"train": 500, "test": 0.2}}, "test would get none"),
        ("mine", {"level": "string"}, "--lower-seen-rate"),
        ("mine", {"scope": "cell"}, "no annotations"),
        ("whole", {"lower_seen_rate": True, "level": "identifier"}, "no identifiers"),
        ("mine", {"freeze": "dev"}, "no split 'dev'"),
        ("mine", {"freeze": ["train", "test"]}, "No documents are left to split"),
        ("mine", {"freeze": "test", "sizes": {"train": 1, "Test": 1}}, "Test is frozen"),
        ("mine", {"freeze": "test", "lower_seen_rate": True}, "a held-out split that is not frozen"),
        ("mine", {"folds": 1}, "--folds is 1"),
        ("mine", {"folds": 61}, "only 60 documents"),
        ("mine", {"folds": 2, "sizes": {"a": 1, "b": 1}}, "Leave out --size"),
        ("alike", {}, r"cannot fill 3 splits, as they form only 1 group of .* an article\.$"),
        ("notes", {}, "The 40 documents cannot fill 3 splits.* from one template.*near_duplicate_threshold"),
    ],
)
def test_mistakes_are_named_and_nothing_is_written(warehouse, corpus, options, said):
    with pytest.raises(CorpusdxError, match=said):
        corpusdx.resplit(corpus, out="new.csv", warehouse=warehouse, **options)
    assert not Path("new.csv").exists()


def test_neither_the_warehouse_nor_a_file_of_the_corpus_is_overwritten(warehouse):
    for out in (warehouse, warehouse.parent / "mine" / "train.txt"):
        with pytest.raises(CorpusdxError, match="Name another file"):
            corpusdx.resplit("mine", out=out, warehouse=warehouse)
