"""Cross-validation folds are splits, however their files are laid out."""

from pathlib import Path

import pytest

import corpusdx
from support import cli, pubtator, quick_build
from support.loading import abstracts, brat, ids_by_split, rows, write

IDS = [str(number) for number in range(90000001, 90000011)]


def ingest(*arguments, status=0):
    return cli("ingest", "corpus", "cv", *arguments, status=status).err


def parts(count):
    return {f"fold{n}": IDS[n - 1 :: count] for n in range(1, count + 1)}


def rotated(pattern, count, held="test", content=abstracts):
    files = {}
    for number, own in enumerate(parts(count).values(), 1):
        files[pattern.format(n=number, split=held)] = content(*own)
        files[pattern.format(n=number, split="train")] = content(*(one for one in IDS if one not in own))
    return files


def problems():
    return rows("select kind, severity from raw.findings where severity <> 'info' order by all")


@pytest.mark.parametrize(
    ("pattern", "count", "held"),
    [
        ("c/fold{n}/{split}.txt", 5, "test"),
        ("c/fold{n}/{split}.txt", 2, "test"),
        ("c/5fold_{split}_cv{n}.txt", 5, "valid"),
        ("c/folds/{n}/{split}.txt", 2, "dev"),
        ("c/{split}_{n}.txt", 2, "test"),
        ("c/run{n}/{split}/part.txt", 5, "test"),
    ],
)
def test_a_fold_is_its_held_out_part(pattern, count, held):
    write(rotated(pattern, count, held))
    assert f"{count} cross-validation folds" in ingest("c")
    assert ids_by_split() == parts(count)
    assert rows("select count(*) from raw.annotations") == [(10,)]
    assert problems() == []


@pytest.mark.parametrize("pattern", ["c/Fold_{}.txt", "c/{}-fold/corpus.txt"])
def test_one_file_for_each_fold(pattern):
    write({pattern.format(fold[4:]): abstracts(*own) for fold, own in parts(2).items()})
    ingest("c")
    assert ids_by_split() == parts(2)


@pytest.mark.parametrize("folder", ["fold", "set"])
def test_folds_of_standoff_files_are_not_taken_for_layers(folder):
    for number, own in enumerate(parts(2).values(), 1):
        for one in IDS:
            write(brat(f"c/{folder}{number}/{'test' if one in own else 'train'}/{one}", f"Gout in {one}."))
    ingest("c")
    assert ids_by_split() == parts(2)
    assert problems() == []


def test_lists_of_ids_and_a_table_give_folds():
    lists = rotated("c/fold{n}_{split}.ids", 5, content=lambda *ids: "\n".join(ids))
    write({"c/corpus.txt": abstracts(*IDS), **lists})
    ingest("c")
    assert (ids_by_split(), problems()) == (parts(5), [])
    write({"s.csv": "pmid,fold\n" + "".join(f"{one},{n % 2 + 1}\n" for n, one in enumerate(IDS))})
    ingest("c/corpus.txt", "--splits", "s.csv")
    assert ids_by_split() == parts(2)


def test_numbered_parts_of_the_usual_splits_are_no_folds():
    write({f"c/{split}_{n}.txt": abstracts(f"{split}{n}") for split in ("train", "test") for n in (1, 2)})
    assert "fold" not in ingest("c")
    assert ids_by_split() == {"train": ["train1", "train2"], "test": ["test1", "test2"]}


def test_a_test_set_in_every_fold_and_the_whole_training_set_count_once():
    tests = {f"c/fold{n}/test.txt": abstracts("held") for n in (1, 2)}
    write(rotated("c/fold{n}/{split}.txt", 2, "dev") | tests | {"c/train.txt": abstracts(*IDS)})
    ingest("c")
    assert (ids_by_split(), problems()) == (parts(2) | {"test": ["held"]}, [])


def test_a_training_file_that_is_not_the_other_folds_is_reported_and_loses_nothing():
    files = rotated("c/fold{n}/{split}.txt", 2)
    files["c/fold1/train.txt"] = abstracts(*IDS[3::2], IDS[0], "extra")
    files["c/fold2/train.txt"] = files["c/fold2/train.txt"].replace("Disease", "Sign", 1)
    write(files)
    said = ingest("c")
    assert f"fold1 trains on 1 document ({IDS[0]}) that it also holds out" in said
    assert f"of fold1 lack 1 document ({IDS[1]})" in said
    assert f"of fold2 annotate 1 document ({IDS[0]}) otherwise" in said
    assert ids_by_split() == parts(2) | {"train": [IDS[0], "extra"]}
    assert ("fold_trains_on_itself", "error") in problems()


def test_random_splits_that_overlap_are_refused():
    for number, own in enumerate((IDS[:6], IDS[1:7]), 1):
        rest = [one for one in IDS if one not in own]
        write({f"c/fold{number}/test.txt": abstracts(*own), f"c/fold{number}/train.txt": abstracts(*rest)})
    assert "repeat 5 of their 12 documents" in ingest("c", status=2)


def test_a_fold_that_lacks_its_held_out_file_is_refused():
    files = rotated("c/fold{n}/{split}.txt", 5)
    write({name: text for name, text in files.items() if name != "c/fold3/test.txt"})
    assert "fold3 has no test part" in ingest("c", status=2)


def test_a_copy_inside_one_fold_is_refused():
    files = rotated("c/fold{n}/{split}.txt", 2)
    write(files | {"c/fold2/train_dev.txt": files["c/fold2/train.txt"]})
    assert "c/fold2/train_dev.txt repeats 5 documents" in ingest("c", status=2)


def test_a_stray_file_beside_folds_loads_with_a_warning():
    write({"c/fold1.txt": abstracts(1), "c/fold2.txt": abstracts(2), "c/more.txt": abstracts(3)})
    assert "fold1=PATH" in ingest("c")
    assert ids_by_split() == {"all": ["1", "2", "3"]}


def test_each_fold_is_compared_with_the_rest():
    mentions = {"fold1": "gout flu", "fold2": "gout mumps", "fold3": "pox mumps itch", "test": "flu rash"}
    for number, (split, words) in enumerate(mentions.items(), 90000001):
        write({f"c/{split}.txt": pubtator({number: " ".join(f"[{w}|Disease|{w}]" for w in words.split())})})
    ingest("c/fold1.txt", "c/fold2.txt", "c/fold3.txt")
    cli("ingest", "corpus", "final", "c")
    limit = "{corpus: cv, figure: seen_rate, level: mention, max: 0.6}"
    Path("corpusdx.yml").write_text(f"check: {{limits: [{limit}]}}")
    quick_build(Path("warehouse.duckdb"), project="corpusdx.yml")

    sql = """select left_bundle, right_bundle, is_headline, shared, left_size from overlap
        join comparisons using (left_bundle, right_bundle) where scope = 'all' and level = 'mention'"""
    assert sorted(rows(sql)) == [
        ("cv/rest-of-fold1", "cv/fold1", True, 1, 4),
        ("cv/rest-of-fold2", "cv/fold2", False, 2, 5),
        ("cv/rest-of-fold3", "cv/fold3", False, 1, 3),
        ("final/rest-of-fold1", "final/fold1", False, 1, 4),
        ("final/rest-of-fold2", "final/fold2", False, 2, 5),
        ("final/rest-of-fold3", "final/fold3", False, 1, 3),
        ("final/rest-of-test", "final/test", True, 1, 5),
    ]
    held_out = rows("select bundle from bundles where kind = 'split' and is_held_out order by all")
    assert held_out == [("cv/fold1",), ("cv/fold2",), ("cv/fold3",), ("final/test",)]
    assert [one["status"] for one in corpusdx.check("cv")["checks"] if one["check"] == "limit"] == [
        "pass",
        "fail",
        "pass",
    ]
    assert "| cv/rest-of-fold3 → fold3 | Mentions | 1 |" in cli("card", "cv").out
    assert "cv/fold3" in cli("query", "train_test_overlap").out
    assert corpusdx.score("cv/fold2", "c/fold2.txt", resamples=0)["train"] == ["cv/rest-of-fold2"]
